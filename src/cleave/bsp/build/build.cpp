// Fuchs, Kedem and Naylor, "On visible surface generation by a priori tree structures", 1980.
//
// Each task builds a subtree depth first, from a stack of work items, and forks where both children of a node are
// large. In the strict pass of build_within_budget(), each subtree gets a fixed share of the budget, in proportion to
// its faces.
#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "cleave/bsp/build/partial_tree.hpp"
#include "cleave/bsp/build/partitioner.hpp"
#include "cleave/bsp/build/splitters.hpp"
#include "cleave/mesh/check.hpp"
#include "cleave/mesh/contiguous_mesh.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/memory_budget.hpp"
#include "cleave/support/message.hpp"
#include "cleave/support/parallel.hpp"
#include "cleave/support/progress_counter.hpp"

namespace cleave {
namespace bsp_detail {
namespace {

// Both children of a node need this many faces to be worth a task each.
constexpr std::uint32_t kFacesPerTask = 256;
// Tasks nest on the call stack, so their depth is limited.
constexpr unsigned kMaxNestedTasks = 16;
// Progress is reported after this many faces, which take well under a millisecond.
constexpr std::size_t kFacesPerReport = 1 << 14;
// Face sets up to this size, which nearly all are, are reused rather than freed.
constexpr std::size_t kMaxReusedFaces = 256;
// The scratch memory that partitioning the root takes. It may be twice the budget, which keeps the peak under three
// times.
constexpr std::size_t kScratchBytesPerTriangle = 140;
constexpr std::size_t kScratchBytesPerPosition = 140;
constexpr std::size_t kNegligibleBytes = std::size_t{1} << 19;
// With a larger budget, the number of pieces or vertices could overflow 32 bits.
constexpr std::uint64_t kMaxBudgetBytes = std::uint64_t{16} << 30;

bool has_at_most(const FaceSet& set, std::uint32_t triangles) {
    if (set.size() > triangles) return false;
    std::size_t sum = 0;
    for (const Face& face : set.faces) sum += face.triangles();
    return sum <= triangles;
}

// What all the tasks of one pass share.
struct BuildContext {
    const BuildInput& input;
    const BspSettings& settings;
    MemoryBudget& budget;
    ProgressCounter& finished;  // adds up WorkItem::share
};

// A subtree that is still to be built.
struct WorkItem {
    FaceSet set;
    std::uint32_t depth = 0;
    std::uint64_t seed = 0;  // derived from the parent's, so that the tree does not depend on the threads
    double share = 1;        // of the whole build, for the progress bar
    // In the strict pass, the bytes that the subtree may add to the tree. In the optimistic pass, the bytes that its
    // pending face sets may take: if every plane cuts most faces, those pile up long before the tree itself grows.
    std::size_t allowance = 0;
};

// One task. It builds a subtree depth first, front before back.
class SubtreeBuilder {
public:
    SubtreeBuilder(const BuildContext& context, unsigned nesting)
        : context_(context), input_(context.input), nesting_(nesting) {}

    std::vector<PartialTree> build(WorkItem root) {
        parts_.emplace_back();
        pending_.push_back(std::move(root));
        while (!pending_.empty()) {
            WorkItem item = std::move(pending_.back());
            pending_.pop_back();
            const std::size_t before = parts_.back().finished_bytes();
            const std::size_t waiting = pending_.size();
            add_node(item);
            unreported_bytes_ += parts_.back().finished_bytes() - before;
            count_work(item.set.size());
            recycle(std::move(item.set));
            if (pending_.size() == waiting + 2) fork_if_large();
        }
        report();
        return std::move(parts_);
    }

private:
    // The objects that hold large scratch arrays.
    struct Scratch {
        explicit Scratch(SubtreeBuilder& builder)
            : selector(builder.input_, builder.context_.settings,
                       [&builder](std::size_t faces) { builder.count_work(faces); }),
              partitioner(builder.input_) {}

        PlaneSelector selector;
        Partitioner partitioner;
    };

    Scratch& scratch() { return scratch_ ? *scratch_ : scratch_.emplace(*this); }

    void add_node(const WorkItem& item) {
        const FaceSet& set = item.set;
        const BspSettings& settings = context_.settings;
        assert(set.size() > 0);
        if (set.size() == 1 || has_at_most(set, settings.max_triangles)) return add_leaf(item, Stop::few_enough);
        if (settings.max_depth > 0 && item.depth == settings.max_depth) return add_leaf(item, Stop::depth);

        Random random(item.seed);
        auto& [selector, partitioner] = scratch();
        const DoublePlane plane = partitioner.classify(set, selector.select(set, item.depth, random));
        std::array<FaceSet, 2> halves{recycled_set(), recycled_set()};
        partitioner.partition(set, halves);

        std::array<std::size_t, 2> allowances{};
        if (context_.budget.optimistic()) {
            // The back half waits in memory while the front one is built.
            if (halves[1].bytes() > item.allowance) context_.budget.abandon();
            allowances = {item.allowance - halves[1].bytes(), item.allowance};
        } else if (!share_allowance(item, halves, allowances)) {
            return add_leaf(item, Stop::budget);
        }

        const std::size_t below = halves[0].size() + halves[1].size();
        PartialTree& part = parts_.back();
        part.nodes.push_back({rounded(plane), 0, below == 0 ? Stop::few_enough : Stop::none, halves[0].size() > 0,
                              halves[1].size() > 0});
        for (const std::uint32_t face : partitioner.faces_in_plane()) part.add_face(input_, set, set.faces[face]);

        const auto own = static_cast<double>(partitioner.faces_in_plane().size());
        const double share_per_face = item.share / (own + static_cast<double>(below));
        unreported_share_ += own * share_per_face;
        for (const int side : {1, 0}) {
            const std::uint32_t size = halves[side].size();
            const std::uint64_t seed = random.next();
            if (size > 0) {
                pending_.push_back(
                    {std::move(halves[side]), item.depth + 1, seed, size * share_per_face, allowances[side]});
            } else {
                recycle(std::move(halves[side]));
            }
        }
    }

    // If all of a leaf's faces are coplanar, it gets their plane, and its order stays exact.
    void add_leaf(const WorkItem& item, Stop stop) {
        const FaceSet& set = item.set;
        const DoublePlane& plane = input_.planes[set.faces[0].source];
        const bool flat = std::all_of(set.faces.begin() + 1, set.faces.end(),
                                      [&](const Face& face) { return lies_in(set, face, plane); });
        PartialTree& part = parts_.back();
        part.nodes.push_back(flat ? UnlinkedNode{rounded(plane), 0, Stop::few_enough} : UnlinkedNode{{}, 0, stop});
        for (const Face& face : set.faces) part.add_face(input_, set, face);
        unreported_share_ += item.share;
    }

    // Gives each half what it would need as a leaf, and divides the rest of the item's allowance by their numbers of
    // faces. Returns false if the allowance is too small for that.
    bool share_allowance(const WorkItem& item, const std::array<FaceSet, 2>& halves,
                         std::array<std::size_t, 2>& allowances) {
        std::size_t needed = kNodeBytes;
        for (const std::uint32_t face : scratch().partitioner.faces_in_plane())
            needed += bytes_of_face(input_, item.set, item.set.faces[face]);
        for (const int side : {0, 1}) needed += allowances[side] = bytes_as_leaf(input_, halves[side]);
        if (needed > item.allowance) return false;
        const std::size_t spare = item.allowance - needed;
        const auto for_front = static_cast<std::size_t>(std::uint64_t{spare} * halves[0].size() /
                                                        std::max(halves[0].size() + halves[1].size(), 1U));
        allowances[0] += for_front;
        allowances[1] += spare - for_front;
        return true;
    }

    // Builds the last two work items, which are one node's back and front, as tasks of their own.
    void fork_if_large() {
        const std::size_t front = pending_.size() - 1;
        if (nesting_ == kMaxNestedTasks ||
            std::min(pending_[front].set.size(), pending_[front - 1].set.size()) < kFacesPerTask)
            return;
        scratch_.reset();
        std::array<std::vector<PartialTree>, 2> built;
        parallel_for(2, [&](std::size_t side) {
            built[side] = SubtreeBuilder(context_, nesting_ + 1).build(std::move(pending_[front - side]));
        });
        pending_.resize(front - 1);
        for (std::vector<PartialTree>& parts : built) std::ranges::move(parts, std::back_inserter(parts_));
    }

    FaceSet recycled_set() {
        if (recycled_.empty()) return {};
        FaceSet set = std::move(recycled_.back());
        recycled_.pop_back();
        return set;
    }

    void recycle(FaceSet set) {
        if (set.faces.capacity() <= kMaxReusedFaces) recycled_.push_back(std::move(set));
    }

    static Plane rounded(const DoublePlane& plane) { return {plane.normal, static_cast<float>(plane.offset)}; }

    void count_work(std::size_t faces) {
        unreported_faces_ += faces;
        if (unreported_faces_ >= kFacesPerReport) report();
    }

    // Throws if the build has been cancelled, or the optimistic pass abandoned.
    void report() {
        unreported_faces_ = 0;
        context_.finished.add(std::exchange(unreported_share_, 0));
        context_.budget.charge(std::exchange(unreported_bytes_, 0));
    }

    const BuildContext& context_;
    const BuildInput& input_;
    unsigned nesting_;
    std::optional<Scratch> scratch_;  // freed while this task waits for those that it forked
    std::vector<WorkItem> pending_;
    std::vector<FaceSet> recycled_;
    std::vector<PartialTree> parts_;
    std::size_t unreported_faces_ = 0;
    std::size_t unreported_bytes_ = 0;
    double unreported_share_ = 0;
};

Bsp build_checked(MeshSpans mesh, const Mesh* attributes, const BspSettings& settings, Progress* progress) {
    const bool keep_polygons = settings.max_corners != 3;
    const auto single_leaf = [&](Stop stop) {
        return join_parts(mesh, {single_leaf_tree(mesh, stop, keep_polygons)}, mesh.triangles.size());
    };
    if (mesh.triangles.empty()) return single_leaf(Stop::few_enough);
    const std::size_t scratch_bytes =
        mesh.triangles.size() * kScratchBytesPerTriangle + mesh.positions.size() * kScratchBytesPerPosition;
    if (scratch_bytes / 2 > std::max(settings.budget_bytes, kNegligibleBytes)) return single_leaf(Stop::budget);

    std::optional<BuildInput> input(std::in_place, mesh, settings.plane_thickness);
    if (keep_polygons) input->joined = join_faces(*input, attributes, settings.max_corners, progress);
    const std::size_t faces = keep_polygons ? input->joined->faces.size() : mesh.triangles.size();
    const auto limit = static_cast<std::size_t>(std::min<std::uint64_t>(settings.budget_bytes, kMaxBudgetBytes));
    auto parts = build_within_budget(limit, 0, progress, [&](MemoryBudget& budget, Progress& pass) {
        ProgressCounter finished(pass, 1);
        const BuildContext context{*input, settings, budget, finished};
        const std::size_t allowance =
            budget.optimistic() ? std::max({scratch_bytes, limit / 2, kNegligibleBytes}) : limit;
        return SubtreeBuilder(context, 0).build({initial_face_set(*input), 0, settings.seed, 1, allowance});
    });
    // Memory peaks while the parts are joined.
    input.reset();
    return join_parts(mesh, std::move(parts), faces);
}

void check_face_settings(std::uint32_t max_corners, std::optional<double> thickness) {
    if (max_corners == 1 || max_corners == 2)
        throw Error(message_of("a polygon has at least 3 corners, so it cannot be limited to ", max_corners));
    if (thickness && !(std::isnormal(*thickness) && *thickness > 0))
        throw Error(message_of("the plane thickness must be a finite number above 0, not ", *thickness));
}

Bsp build_with_attributes(const MeshView& mesh, const Mesh* attributes, const BspSettings& settings,
                          Progress* progress) {
    if (settings.splitter > Splitter::balanced) throw Error("there is no such splitter");
    if (settings.root_splitter && *settings.root_splitter >= mesh.triangle_count()) {
        throw Error(message_of("the root's splitter is triangle ", *settings.root_splitter, ", but the model has only ",
                               mesh.triangle_count()));
    }
    check_face_settings(settings.max_corners, settings.plane_thickness);
    check_mesh(mesh);
    const ContiguousMesh contiguous(mesh);
    Bsp tree = build_checked(contiguous.spans(), attributes, settings, progress);
    tree.settings = settings;
    if (progress != nullptr) progress->report(1);
    return tree;
}

ConvexPolygons join_with_attributes(const MeshView& mesh, const Mesh* attributes, std::uint32_t max_corners,
                                    std::optional<double> plane_thickness, Progress* progress) {
    check_face_settings(max_corners, plane_thickness);
    check_mesh(mesh);
    if (mesh.triangle_count() == 0) return {};
    const ContiguousMesh contiguous(mesh);
    const BuildInput input(contiguous.spans(), plane_thickness);
    ConvexPolygons faces = join_faces(input, attributes, max_corners, progress).faces;
    for (std::uint32_t& corner : faces.corners) corner = vertex_at(input.mesh, corner);
    return faces;
}

}  // namespace
}  // namespace bsp_detail

Bsp build_bsp(const MeshView& mesh, const BspSettings& settings, Progress* progress) {
    return bsp_detail::build_with_attributes(mesh, nullptr, settings, progress);
}

Bsp build_bsp(const Mesh& mesh, const BspSettings& settings, Progress* progress) {
    return bsp_detail::build_with_attributes(mesh, &mesh, settings, progress);
}

ConvexPolygons join_polygons(const MeshView& mesh, std::uint32_t max_corners, std::optional<double> plane_thickness,
                             Progress* progress) {
    return bsp_detail::join_with_attributes(mesh, nullptr, max_corners, plane_thickness, progress);
}

ConvexPolygons join_polygons(const Mesh& mesh, std::uint32_t max_corners, std::optional<double> plane_thickness,
                             Progress* progress) {
    return bsp_detail::join_with_attributes(mesh, &mesh, max_corners, plane_thickness, progress);
}

}  // namespace cleave
