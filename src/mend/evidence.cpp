#include "mend/evidence.hpp"

#include <algorithm>
#include <cassert>

namespace cleave {

Evidence::Evidence(const Patchwork& work, const Sort& sort, SampledViews sampled)
    : work_(&work), sort_(sort), sampled_(std::move(sampled)), by_patch_(work.id_count()) {
    for (std::uint32_t i = 0; i < sampled_.fragments.size(); ++i) {
        by_patch_[(*this)[i].patch].push_back(i);
        if ((*this)[i].layer == 0) pixels_.push_back(i);
    }
}

bool Evidence::painted_after(const Fragment& a, const Fragment& b) const {
    if (!sort_ || static_cast<int>(a.key) != static_cast<int>(b.key)) return a.key < b.key;
    return work()[a.patch].source > work()[b.patch].source;
}

const Fragment* Evidence::last_of(const Fragment* begin, const Fragment* end, const Fragment* except) const {
    const Fragment* last = nullptr;
    for (const Fragment* fragment = begin; fragment != end; ++fragment) {
        if (fragment != except && (last == nullptr || painted_after(*fragment, *last))) last = fragment;
    }
    return last;
}

std::optional<Demand> Evidence::demand(std::uint32_t index) const {
    const Fragment& own = (*this)[index];
    const Fragment* const pixel = &own - own.layer;
    const Fragment* const front = last_of(pixel, pixel + own.fronts, &own);
    const Fragment* const back = last_of(pixel + own.fronts, pixel + own.layers, &own);
    const bool in_front = own.layer < own.fronts;
    const bool others_wrong = back != nullptr && (front == nullptr || painted_after(*back, *front));
    if (in_front && !others_wrong) return std::nullopt;

    const Fragment* const rival = in_front ? back : front;
    Demand demand{rival, rival->key, in_front, in_front || !others_wrong};
    if (!sort_) return demand;
    // If the mesh has no depth in this view, the table has only one bucket in use.
    if (keys(own).steepness() == 0) return std::nullopt;
    // Within the rival's bucket, the one that the file lists later is painted later.
    demand.limit = std::floor(demand.limit) + (work()[own.patch].source > work()[rival->patch].source ? 1 : 0);
    return demand.limit > 0 && demand.limit < sort_->size ? std::optional(demand) : std::nullopt;
}

std::vector<std::uint32_t> Evidence::blame() const {
    std::vector<std::uint32_t> blame(by_patch_.size());
    for (const std::uint32_t first : pixels_) {
        const Fragment* const pixel = &(*this)[first];
        const Fragment* const front = last_of(pixel, pixel + pixel->fronts);
        const Fragment* const back = last_of(pixel + pixel->fronts, pixel + pixel->layers);
        if (!painted_after(*back, *front)) continue;
        ++blame[front->patch];
        ++blame[back->patch];
    }
    return blame;
}

void Evidence::follow(const Edit& edit) {
    const auto first_added = static_cast<PatchId>(by_patch_.size());
    by_patch_.resize(work().id_count());
    assert(by_patch_.size() - first_added == edit.added.size());

    // Maps a point to its barycentric coordinates in one of the new patches.
    struct NewPatch {
        PatchId id;
        glm::vec3 origin;
        glm::vec3 u;
        glm::vec3 v;

        float least_weight(glm::vec3 point) const {
            const glm::vec2 weights(glm::dot(u, point - origin), glm::dot(v, point - origin));
            return std::min({weights.x, weights.y, 1 - weights.x - weights.y});
        }
    };
    for (const PatchId old : edit.removed) {
        std::vector<NewPatch> new_patches;
        for (PatchId id = first_added; id < by_patch_.size(); ++id) {
            if (!work().same_face(work()[old], work()[id])) continue;
            const Triangle& t = work()[id].corners;
            glm::dvec3 normal = area_normal(t);
            normal /= glm::dot(normal, normal);
            new_patches.push_back(
                {id, t[0], glm::cross(glm::dvec3(t[2] - t[0]), normal), glm::cross(normal, glm::dvec3(t[1] - t[0]))});
        }
        const std::vector<std::uint32_t> fragments = std::move(by_patch_[old]);
        for (const std::uint32_t index : fragments) {
            Fragment& fragment = sampled_.fragments[index];
            fragment.patch = std::ranges::max_element(new_patches, {}, [&](const NewPatch& h) {
                                 return h.least_weight(fragment.point);
                             })->id;
            fragment.key = static_cast<float>(keys(fragment).of(work()[fragment.patch].corners));
            by_patch_[fragment.patch].push_back(index);
        }
    }
}

}  // namespace cleave
