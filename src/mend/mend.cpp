// The search is greedy, in rounds that each add a little. A round finds the patches that are in most wrong pixels,
// tries many cuts of each, and makes those that mend most per triangle. The worst of them sets the price of a triangle.
// It also makes the edits that cost nothing: it flips diagonals within flat faces, slides the corners of earlier cuts,
// and takes back the cuts that later ones have made needless.
//
// Proposals are found in parallel from a state that no thread changes, and are applied by one thread in a fixed order.
#include "mend/mend.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "cleave/support/parallel.hpp"
#include "mend/proposals.hpp"

namespace cleave {
namespace {

// A gain of fewer sampled pixels may well be chance.
constexpr double kLeastGain = 3;

// These are shares of the price. A search takes triangles to be cheaper than they are, since the price will fall, and a
// cut that does the whole job now beats a cheaper one that is in the way later.
constexpr double kSearchPrice = 0.2;
// Earlier cuts of the same round may have taken some of a cut's gain.
constexpr double kCheckedPrice = 0.8;
// A cut is taken back only for clearly less than it would cost, or it would be made and unmade in turn.
constexpr double kRefundPrice = 0.6;
// An edit that adds no triangle must gain this much, or it would only fit the sampled pixels.
constexpr double kFreeEditPrice = 0.04;

std::uint32_t triangles_allowed(const Mesh& mesh, double growth) {
    // A growth such as 1.15 is not exact in binary, and must not lose a triangle for it.
    constexpr double kRounding = 1 + 1e-12;
    const double allowed = static_cast<double>(mesh.triangles.size()) * growth * kRounding;
    return static_cast<std::uint32_t>(std::min<double>(allowed, std::numeric_limits<std::uint32_t>::max()));
}

class Mender {
public:
    Mender(Patchwork& work, Evidence& evidence, bool t_junctions, std::uint32_t allowed, Progress& progress)
        : work_(work), evidence_(evidence), t_junctions_(t_junctions), allowed_(allowed), progress_(progress) {}

    void run() {
        // A round adds these shares of the mesh's triangles, and of those added so far.
        constexpr double kRoundShareOfMesh = 0.002;
        constexpr double kRoundShareOfAdded = 0.08;
        constexpr int kMostIdleRounds = 6;
        const double first = work_.size();
        double most_added = 0;
        for (int idle = 0; !full_ && idle < kMostIdleRounds; ++round_) {
            cut(static_cast<int>(2 + kRoundShareOfMesh * first + kRoundShareOfAdded * most_added));
            idle = work_.size() - first > most_added ? 0 : idle + 1;
            most_added = std::max(most_added, work_.size() - first);
            adjust_corners();
            // The first cuts are of the largest triangles, and take longest.
            progress_.report(static_cast<float>(std::sqrt(most_added / (allowed_ - first))));
        }
    }

private:
    // A patch promises its wrong pixels times its yield, which is the share of them that its best cut mended when it
    // was last searched. The yield recovers with each round, since the patches around it change.
    std::vector<PatchId> most_promising(const std::vector<std::uint32_t>& blame, std::size_t count) {
        constexpr double kUnknownYield = 0.4;
        constexpr double kRecovery = 1.15;
        yields_.resize(blame.size(), kUnknownYield);
        std::vector<PatchId> patches;
        for (PatchId id = 0; id < blame.size(); ++id) {
            if (blame[id] >= kLeastGain) patches.push_back(id);
            yields_[id] = std::min(kUnknownYield, yields_[id] * kRecovery);
        }
        count = std::min(count, patches.size());
        std::ranges::partial_sort(patches, patches.begin() + static_cast<std::ptrdiff_t>(count), {},
                                  [&](PatchId id) { return std::pair(-yields_[id] * blame[id], id); });
        patches.resize(count);
        return patches;
    }

    void cut(int quota) {
        constexpr int kSearchedPerTriangle = 4;
        constexpr int kLeastSearched = 16;
        constexpr double kLeastYield = 0.01;
        const std::vector<std::uint32_t> blame = evidence_.blame();
        const std::vector<PatchId> patches = most_promising(blame, kLeastSearched + quota * kSearchedPerTriangle);
        std::vector<PatchProposals> found(patches.size());
        parallel_for(patches.size(), [&](std::size_t i) {
            progress_.throw_if_cancelled();
            found[i] = propose_for_patch(evidence_, patches[i], t_junctions_, price_ * kSearchPrice);
            yields_[patches[i]] = std::max(kLeastYield, found[i].cut.gain_per_triangle() / blame[patches[i]]);
        });

        std::ranges::stable_sort(found, {}, [](const PatchProposals& p) { return -p.cut.gain_per_triangle(); });
        for (auto next = found.begin(); next != found.end() && quota > 0; ++next) {
            price_ = std::max(kLeastGain, next->cut.gain_per_triangle());
            quota -= next->cut.edit.cost();
        }
        for (const PatchProposals& best : found) {
            const bool cut_is_better = best.cut.profit(price_ * kCheckedPrice) >= best.flip.gain;
            if (!cut_is_better || !apply_if_it_pays(best.cut.edit, kCheckedPrice)) apply_if_it_pays(best.flip.edit, 0);
        }
    }

    void adjust_corners() {
        constexpr std::uint32_t kRoundsPerVisit = 4;
        std::vector<glm::vec3> corners;
        for (auto id = static_cast<PatchId>(work_.mesh().triangles.size()); id < work_.id_count(); ++id) {
            if (!work_.is_live(id) || (id + round_) % kRoundsPerVisit != 0) continue;
            for (int i = 0; i < 3; ++i) {
                const glm::vec3 corner = work_[id].corners[i];
                if (work_[id].vertices[i] == Patch::kNewVertex && work_.around(corner)[0] == id)
                    corners.push_back(corner);
            }
        }
        std::vector<Proposal> found(corners.size());
        parallel_for(corners.size(), [&](std::size_t i) {
            progress_.throw_if_cancelled();
            found[i] = propose_for_corner(evidence_, corners[i], price_ * kRefundPrice);
        });
        for (const Proposal& proposal : found) apply_if_it_pays(proposal.edit, kRefundPrice);
    }

    // The first edit that does not fit ends the search. Skipping it would make the edits depend on the growth.
    bool apply_if_it_pays(const Edit& edit, double share_of_price) {
        if (full_ || edit.removed.empty()) return false;
        if (!std::ranges::all_of(edit.removed, [&](PatchId id) { return work_.is_live(id); })) return false;
        progress_.throw_if_cancelled();
        const double least =
            edit.cost() != 0 ? price_ * share_of_price * edit.cost() : std::max(kLeastGain, price_ * kFreeEditPrice);
        if (checked_gain(evidence_, edit) < least) return false;
        full_ = std::int64_t{work_.size()} + edit.cost() > allowed_;
        if (full_) return false;
        work_.apply(edit);
        evidence_.follow(edit);
        return true;
    }

    Patchwork& work_;
    Evidence& evidence_;
    bool t_junctions_;
    std::uint32_t allowed_;
    Progress& progress_;
    std::vector<double> yields_;  // by PatchId
    double price_ = 0;
    std::uint32_t round_ = 0;
    bool full_ = false;
};

std::size_t fragments_wanted(const Mesh& mesh) {
    // More fragments barely improve the result, and kMost of them take 130 MB.
    constexpr std::size_t kPerTriangle = 600;
    constexpr std::size_t kLeast = 20'000;
    constexpr std::size_t kMost = 4'000'000;
    return std::clamp(kPerTriangle * mesh.triangles.size(), kLeast, kMost);
}

}  // namespace

Mending::Mending(const Mesh& mesh, std::span<const Camera> cameras, const JudgeSettings& judging,
                 const MendSettings& settings, double most_growth, Progress& progress)
    : mesh_(&mesh) {
    assert(!cameras.empty());
    const std::uint32_t allowed = triangles_allowed(mesh, most_growth);
    if (allowed <= mesh.triangles.size()) return;
    constexpr float kSamplingShare = 0.25F;
    Progress sampling(&progress, 0, kSamplingShare);
    Progress editing(&progress, kSamplingShare, 1);
    Patchwork work(mesh, progress);
    Evidence evidence(work, settings.sort,
                      sample_views(mesh, cameras, judging, settings.sort, fragments_wanted(mesh), sampling));
    Mender(work, evidence, settings.t_junctions, allowed, editing).run();
    history_ = work.history();
}

Pieces Mending::pieces(double growth) const {
    const std::uint32_t allowed = triangles_allowed(*mesh_, growth);
    if (allowed <= mesh_->triangles.size() || history_.sizes.empty()) return {};
    const auto too_many = std::ranges::find_if(history_.sizes, [&](std::uint32_t size) { return size > allowed; });
    return pieces_after(*mesh_, history_, static_cast<std::uint32_t>(too_many - history_.sizes.begin() - 1));
}

}  // namespace cleave
