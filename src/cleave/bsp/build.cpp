// Fuchs, Kedem and Naylor, "On visible surface generation by a priori tree structures", 1980.
//
// A tree is first grown with no regard to the budget. Only if it outgrows it, which does not depend on the threads,
// is it grown again with a share of the budget for each subtree. So uneven growth does not limit a tree that fits.
#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include "cleave/bsp/divider.hpp"
#include "cleave/bsp/draft.hpp"
#include "cleave/bsp/splitters.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace bsp_detail {
namespace {

// Both halves of a node need this many faces to be worth a task each.
constexpr std::uint32_t kFacesPerTask = 256;
// Tasks nest on the call stack, so only this deep.
constexpr unsigned kMostNestedTasks = 16;
// Faces handled between two reports: well under a millisecond.
constexpr std::size_t kFacesPerReport = 1 << 14;
// Patches up to this size, which are nearly all, are used again rather than freed.
constexpr std::size_t kLargestSparePatch = 256;
// What dividing the root takes. Twice the budget is allowed for that, so that the peak stays under three times it.
constexpr std::size_t kWorkBytesPerTriangle = 140;
constexpr std::size_t kWorkBytesPerPosition = 115;
constexpr std::size_t kNegligibleBytes = std::size_t{1} << 19;
// No more fits 32-bit numbers for certain.
constexpr std::uint64_t kLargestBudget = std::uint64_t{16} << 30;

bool holds_at_most(const Patch& patch, std::uint32_t triangles) {
    if (patch.size() > triangles) return false;
    std::size_t sum = 0;
    for (const Face& face : patch.faces) sum += face.triangles();
    return sum <= triangles;
}

struct Outgrown : std::exception {};

// What the tasks of one growing share.
class Growth {
public:
    Growth(const Sources& from, const BspSettings& with, Progress* progress, bool by_shares)
        : sources(from),
          settings(with),
          budget(std::min<std::uint64_t>(with.budget_bytes, kLargestBudget)),
          rationed(by_shares),
          progress_(progress),
          start_(by_shares && progress != nullptr ? progress->fraction() : 0) {}

    // Adds to what is finished. Throws Cancelled or Outgrown if the growing is to end.
    void report(double share, std::size_t bytes) {
        const std::lock_guard lock(mutex_);
        done_ += share;
        bytes_ += bytes;
        if (progress_ != nullptr) progress_->report(static_cast<float>(std::min(start_ + (1 - start_) * done_, 1.0)));
        if (!rationed && bytes_ > budget) throw Outgrown();
    }
    void exhaust() { report(0, budget + 1); }

    const Sources& sources;
    const BspSettings& settings;
    const std::size_t budget;
    const bool rationed;

private:
    Progress* progress_;
    double start_;
    std::mutex mutex_;
    double done_ = 0;
    std::size_t bytes_ = 0;
};

// A subtree still to be grown.
struct Sprout {
    Patch patch;
    std::uint32_t depth = 0;
    std::uint64_t seed = 0;  // follows from its place in the tree, so that threads change nothing
    double share = 1;        // of the whole work
    // When rationed, the bytes that it may add to the tree. Otherwise those that patches may take while they wait
    // for their turn within it: if every plane cuts most faces, these pile up long before the tree shows it.
    std::size_t allowance = 0;
};

// One task: grows a subtree depth first, front before back.
class Grower {
public:
    Grower(Growth& growth, unsigned nesting) : growth_(growth), sources_(growth.sources), nesting_(nesting) {}

    std::vector<Draft> grow(Sprout root) {
        drafts_.emplace_back();
        pending_.push_back(std::move(root));
        while (!pending_.empty()) {
            Sprout sprout = std::move(pending_.back());
            pending_.pop_back();
            const std::size_t before = drafts_.back().finished_bytes();
            const std::size_t waiting = pending_.size();
            add_node(sprout);
            unreported_bytes_ += drafts_.back().finished_bytes() - before;
            worked(sprout.patch.size());
            give_up(std::move(sprout.patch));
            if (pending_.size() == waiting + 2) fork_if_large();
        }
        report();
        return std::move(drafts_);
    }

private:
    struct Tools {
        explicit Tools(Grower& grower)
            : chooser(grower.sources_, grower.growth_.settings, [&grower](std::size_t faces) { grower.worked(faces); }),
              divider(grower.sources_) {}

        Chooser chooser;
        Divider divider;
    };

    Tools& tools() { return tools_ ? *tools_ : tools_.emplace(*this); }

    void add_node(const Sprout& sprout) {
        const Patch& patch = sprout.patch;
        const BspSettings& settings = growth_.settings;
        if (patch.size() == 1 || holds_at_most(patch, settings.max_triangles))
            return add_leaf(sprout, Stop::few_enough);
        if (settings.max_depth > 0 && sprout.depth == settings.max_depth) return add_leaf(sprout, Stop::depth);

        Random random(sprout.seed);
        auto& [chooser, divider] = tools();
        const FinePlane plane = divider.classify(patch, chooser.choose(patch, sprout.depth, random));
        std::array<Patch, 2> halves{spare_patch(), spare_patch()};
        divider.divide(patch, halves);

        std::array<std::size_t, 2> allowances{};
        if (growth_.rationed) {
            if (!ration(sprout, halves, allowances)) return add_leaf(sprout, Stop::budget);
        } else {
            if (halves[1].bytes() > sprout.allowance) growth_.exhaust();
            allowances = {sprout.allowance - halves[1].bytes(), sprout.allowance};
        }

        const std::size_t below = halves[0].size() + halves[1].size();
        Draft& draft = drafts_.back();
        draft.nodes.push_back({rounded(plane), 0, below == 0 ? Stop::few_enough : Stop::none, halves[0].size() > 0,
                               halves[1].size() > 0});
        for (const std::uint32_t face : divider.faces_in_plane())
            draft.add_face(sources_.mesh, patch, patch.faces[face]);

        const auto own = static_cast<double>(divider.faces_in_plane().size());
        const double share_per_face = sprout.share / (own + static_cast<double>(below));
        unreported_share_ += own * share_per_face;
        for (const int side : {1, 0}) {
            const std::uint32_t size = halves[side].size();
            const std::uint64_t seed = random.next();
            if (size > 0) {
                pending_.push_back(
                    {std::move(halves[side]), sprout.depth + 1, seed, size * share_per_face, allowances[side]});
            } else {
                give_up(std::move(halves[side]));
            }
        }
    }

    // A leaf gets a plane, and stays exact, if all its faces lie in one.
    void add_leaf(const Sprout& sprout, Stop stop) {
        const Patch& patch = sprout.patch;
        const FinePlane& plane = sources_.planes[patch.faces[0].source];
        const bool flat = std::all_of(patch.faces.begin() + 1, patch.faces.end(), [&](const Face& face) {
            return lies_in(patch, face, plane, sources_.thickness);
        });
        Draft& draft = drafts_.back();
        draft.nodes.push_back(flat ? DraftNode{rounded(plane), 0, Stop::few_enough} : DraftNode{{}, 0, stop});
        for (const Face& face : patch.faces) draft.add_face(sources_.mesh, patch, face);
        unreported_share_ += sprout.share;
    }

    // Gives each half what it needs as a leaf, and of the rest a part by its size. False if there is not enough.
    bool ration(const Sprout& sprout, const std::array<Patch, 2>& halves, std::array<std::size_t, 2>& allowances) {
        std::size_t needed = kNodeBytes;
        for (const std::uint32_t face : tools().divider.faces_in_plane())
            needed += bytes_of_face(sprout.patch, sprout.patch.faces[face]);
        for (const int side : {0, 1}) needed += allowances[side] = bytes_as_leaf(halves[side]);
        if (needed > sprout.allowance) return false;
        const std::size_t spare = sprout.allowance - needed;
        const std::size_t fronts = spare * halves[0].size() / std::max(halves[0].size() + halves[1].size(), 1U);
        allowances[0] += fronts;
        allowances[1] += spare - fronts;
        return true;
    }

    // Hands the last two sprouts, a node's back and front, to tasks of their own.
    void fork_if_large() {
        const std::size_t front = pending_.size() - 1;
        if (nesting_ == kMostNestedTasks ||
            std::min(pending_[front].patch.size(), pending_[front - 1].patch.size()) < kFacesPerTask)
            return;
        tools_.reset();
        std::array<std::vector<Draft>, 2> grown;
        parallel_for(2, [&](std::size_t side) {
            grown[side] = Grower(growth_, nesting_ + 1).grow(std::move(pending_[front - side]));
        });
        pending_.resize(front - 1);
        for (std::vector<Draft>& drafts : grown) std::ranges::move(drafts, std::back_inserter(drafts_));
    }

    Patch spare_patch() {
        if (spare_patches_.empty()) return {};
        Patch patch = std::move(spare_patches_.back());
        spare_patches_.pop_back();
        return patch;
    }

    void give_up(Patch patch) {
        if (patch.faces.capacity() <= kLargestSparePatch) spare_patches_.push_back(std::move(patch));
    }

    static Plane rounded(const FinePlane& plane) { return {plane.normal, static_cast<float>(plane.offset)}; }

    void worked(std::size_t faces) {
        unreported_faces_ += faces;
        if (unreported_faces_ >= kFacesPerReport) report();
    }

    void report() {
        unreported_faces_ = 0;
        growth_.report(std::exchange(unreported_share_, 0), std::exchange(unreported_bytes_, 0));
    }

    Growth& growth_;
    const Sources& sources_;
    unsigned nesting_;
    std::optional<Tools> tools_;  // given up while waiting for other tasks
    std::vector<Sprout> pending_;
    std::vector<Patch> spare_patches_;
    std::vector<Draft> drafts_;
    std::size_t unreported_faces_ = 0;
    std::size_t unreported_bytes_ = 0;
    double unreported_share_ = 0;
};

std::vector<Draft> grow_drafts(const Mesh& mesh, const BspSettings& settings, Progress* progress) {
    if (mesh.triangles.empty()) return {undivided_draft(mesh, Stop::few_enough)};
    const std::size_t work =
        mesh.triangles.size() * kWorkBytesPerTriangle + mesh.positions.size() * kWorkBytesPerPosition;
    if (work / 2 > std::max(settings.budget_bytes, kNegligibleBytes)) return {undivided_draft(mesh, Stop::budget)};
    const Sources sources(mesh);
    const auto grow = [&](bool rationed) {
        Growth growth(sources, settings, progress, rationed);
        growth.report(0, 0);
        const std::size_t allowance = rationed ? growth.budget : std::max({work, growth.budget / 2, kNegligibleBytes});
        return Grower(growth, 0).grow({patch_of(mesh), 0, settings.seed, 1, allowance});
    };
    try {
        return grow(false);
    } catch (const Outgrown&) {
        return grow(true);
    }
}

}  // namespace
}  // namespace bsp_detail

Bsp build_bsp(const Mesh& mesh, const BspSettings& settings, Progress* progress) {
    if (settings.splitter > Splitter::balanced) throw Error("there is no such splitter");
    if (settings.root_splitter && *settings.root_splitter >= mesh.triangles.size()) {
        throw Error(fmt::format("the root's splitter is triangle {}, but the model has only {}",
                                *settings.root_splitter, mesh.triangles.size()));
    }
    Bsp tree = bsp_detail::join_drafts(mesh, bsp_detail::grow_drafts(mesh, settings, progress));
    tree.settings = settings;
    if (progress != nullptr) progress->report(1);
    return tree;
}

}  // namespace cleave
