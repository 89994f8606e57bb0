// The heuristic is evaluated at the borders between bins, after Wald, "On fast construction of SAH-based bounding
// volume hierarchies", 2007.
#include <algorithm>
#include <cassert>
#include <optional>

#include "cleave/bvh/build/split.hpp"
#include "cleave/query/triangle_lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/simd/kernel_begin.inc"
namespace {

// A node of more triangles than this gets sixteen bins along each axis, and any other gets eight.
constexpr std::size_t kMostForEightBins = 128;
// A node of many small triangles is judged by a sample of about this many, for eight bins or for sixteen.
constexpr std::size_t kSmallSample = 32;
constexpr std::size_t kLargeSample = 128;
// A sample could miss a large triangle, so none is taken if a triangle has more than this share of the node's size.
constexpr float kLargestSampled = 0.5F;
// A sample that covers less than this share of the node's size has missed some outliers, and is not used.
constexpr float kLeastCovered = 0.85F;
// Splits by size are tried where a triangle has at least this share of the node's size.
constexpr float kLeastSizeToPart = 0.75F;
// A child's work is the number of leaves that it would fill, since one vector test covers a leaf however full it is.
// The triangles themselves count too, for the exact tests: a full leaf's add this much to its 1.
constexpr float kWeightOfTriangles = 0.67F;

Box box_in(Floats lanes) { return {{lanes[0], lanes[1], lanes[2]}, {-lanes[4], -lanes[5], -lanes[6]}}; }

// The sum of a box's edges, as a TriangleBox measures its size.
float size_in(Floats box) {
    const Floats negated = box + swap_halves(box);
    return -(negated[0] + negated[1] + negated[2]);
}

// What one pass over a node's triangles tells about them. Both are laid out as a TriangleBox is.
struct Survey {
    Floats box = splat(kInfinity);
    Floats keys = splat(kInfinity);  // the lowest key along each axis, and then the highest, negated

    void include(const TriangleBox& triangle) {
        const Floats lanes = load(triangle.lanes);
        box = min(box, lanes);
        keys = min(keys, lanes - swap_halves(lanes));
    }

    float largest_size() const { return -box[7]; }
    float spread(unsigned axis) const { return -keys[axis + 4] - keys[axis]; }
    unsigned widest_axis() const {
        const unsigned x_or_y = spread(1) > spread(0) ? 1 : 0;
        return spread(2) > spread(x_or_y) ? 2 : x_or_y;
    }
};

Survey survey_of(std::span<const TriangleBox> triangles) {
    // Working inward from both ends gives two chains of minimums, which the processor overlaps.
    Survey front;
    Survey back;
    for (std::size_t i = 0; i < (triangles.size() + 1) / 2; ++i) {
        front.include(triangles[i]);
        back.include(triangles[triangles.size() - 1 - i]);
    }
    return {min(front.box, back.box), min(front.keys, back.keys)};
}

// The triangles whose key along the axis is below the threshold go to the first child.
struct Cut {
    unsigned axis;
    float threshold;
};

// A bit for each of up to 64 triangles, which is set if it goes to the first child.
CLEAVE_ALWAYS_INLINE inline std::uint64_t going_first(const TriangleBox* triangles, std::size_t count, Cut cut) {
    std::uint64_t set = 0;
    CLEAVE_UNROLL(4)
    for (std::size_t i = count; i-- > 0;) set += set + (triangles[i].key(cut.axis) < cut.threshold ? 1 : 0);
    return set;
}

// Exchanges triangles of one set with those of another until either set is empty.
CLEAVE_ALWAYS_INLINE inline void exchange(TriangleBox* front, std::uint64_t& in_front, TriangleBox* back,
                                          std::uint64_t& in_back) {
    for (; in_front != 0 && in_back != 0; in_front &= in_front - 1, in_back &= in_back - 1) {
        float* const a = front[std::countr_zero(in_front)].lanes;
        float* const b = back[std::countr_zero(in_back)].lanes;
        const Floats kept = load(a);
        store(a, load(b));
        store(b, kept);
    }
}

// Hoare's partition, with the comparisons made a block at a time, so that none of them is a branch. Returns the number
// of triangles in the first child.
std::uint32_t partition(std::span<TriangleBox> triangles, Cut cut) {
    constexpr std::ptrdiff_t kBlock = 32;
    TriangleBox* begin = triangles.data();
    TriangleBox* end = begin + triangles.size();
    // These are the misplaced triangles of the first block and of the last.
    std::uint64_t in_front = 0;
    std::uint64_t in_back = 0;
    while (end - begin >= 2 * kBlock) {
        if (in_front == 0) in_front = going_first(begin, kBlock, cut) ^ 0xFFFFFFFFU;
        if (in_back == 0) in_back = going_first(end - kBlock, kBlock, cut);
        exchange(begin, in_front, end - kBlock, in_back);
        begin += in_front == 0 ? kBlock : 0;
        end -= in_back == 0 ? kBlock : 0;
    }
    const std::uint64_t first = going_first(begin, static_cast<std::size_t>(end - begin), cut);
    const int count = std::popcount(first);
    const std::uint64_t places = (std::uint64_t{1} << count) - 1;
    in_front = places & ~first;
    in_back = first & ~places;
    exchange(begin, in_front, begin, in_back);
    return static_cast<std::uint32_t>(begin + count - triangles.data());
}

// For each group of eight borders, a row of eight floats for each bin. A float is 1 if the bin lies before that border,
// which is the far side of the bin with the same number.
struct BinOrder {
    alignas(32) float lies_before[2][16 * 8] = {};

    constexpr BinOrder() {
        for (int bin = 0; bin < 16; ++bin) {
            for (int border = bin; border < 16; ++border) lies_before[border / 8][8 * bin + border % 8] = 1;
        }
    }
};
constexpr BinOrder kBinOrder;

// Sorts triangles by their keys into equal bins along each axis. A bin keeps only the box around its triangles.
template <int BinCount, int Axes>
class Bins {
public:
    CLEAVE_ALWAYS_INLINE explicit Bins(const Survey& survey) : lowest_(survey.keys) {
        // The highest key must fall into the last bin, and a spread too small to divide by leaves all in the first.
        constexpr float kUsable = BinCount - 0.001F;
        constexpr float kLeastSpread = 64 * std::numeric_limits<float>::min();
        bins_per_key_ = kUsable / max(-(survey.keys + swap_halves(survey.keys)), splat(kLeastSpread));
        for (int axis = 0; axis < Axes; ++axis) {
            CLEAVE_UNROLL(16)
            for (int bin = 0; bin < BinCount; ++bin) store(boxes_[axis] + 8 * bin, splat(kInfinity));
        }
    }

    // Adds every `stride`th triangle, each standing for that many.
    CLEAVE_ALWAYS_INLINE void fill(std::span<const TriangleBox> triangles, std::size_t stride) {
        Floats before[Axes][kGroups] = {};
        // Finding the bins in a loop of its own lets the processor know early where each box will be stored.
        constexpr std::size_t kBatch = 64;
        for (std::size_t first = stride / 2; first < triangles.size(); first += kBatch * stride) {
            const std::size_t end = std::min(first + kBatch * stride, triangles.size());
            std::uint32_t batch[kBatch][8];
            auto* bins = batch;
            for (std::size_t i = first; i < end; i += stride) {
                const Floats lanes = load(triangles[i].lanes);
                store(*bins++, truncate((lanes - swap_halves(lanes) - lowest_) * bins_per_key_) << 3);
            }
            bins = batch;
            for (std::size_t i = first; i < end; i += stride, ++bins) {
                const Floats lanes = load(triangles[i].lanes);
                CLEAVE_UNROLL(4)
                for (int axis = 0; axis < Axes; ++axis) {
                    const std::size_t row = (*bins)[axis];
                    assert(row < 8 * BinCount);
                    store(boxes_[axis] + row, min(lanes, load(boxes_[axis] + row)));
                    for (int group = 0; group < kGroups; ++group)
                        before[axis][group] += load(kBinOrder.lies_before[group] + row);
                }
            }
        }
        for (int axis = 0; axis < Axes; ++axis) {
            for (int group = 0; group < kGroups; ++group)
                before_[axis][group] = before[axis][group] * static_cast<float>(stride);
        }
    }

    float covered_size() const {
        Floats all = box(0, 0);
        for (int bin = 1; bin < BinCount; ++bin) all = min(all, box(0, bin));
        return size_in(all);
    }

    // The border at which the sum, over the two children, of surface area times work is least. There is
    // none if all the triangles share one bin along each axis.
    CLEAVE_ALWAYS_INLINE std::optional<Cut> cheapest_cut(float node_size, std::uint32_t leaf_size) const {
        // Lengths are measured in the node's size, so that areas neither overflow nor underflow.
        const float scale = 1 / std::max(node_size, std::numeric_limits<float>::min());
        const float per_leaf = 1 / static_cast<float>(leaf_size);
        const auto work_for = [&](Floats count) {
            return to_floats(truncate((count - 0.5F) * per_leaf)) + 1 + count * (per_leaf * kWeightOfTriangles);
        };
        const float total = before_[0][kGroups - 1][7];

        Floats costs[Axes][kGroups];
        Floats least = splat(kInfinity);
        for (int axis = 0; axis < Axes; ++axis) {
            TriangleBox first_edges[BinCount];
            TriangleBox second_edges[BinCount];
            Floats first = splat(kInfinity);
            Floats second = first;
            CLEAVE_UNROLL(16)
            for (int border = 0; border < BinCount; ++border) {
                first = min(first, box(axis, border));
                store(first_edges[border].lanes, first + swap_halves(first));
                store(second_edges[BinCount - 1 - border].lanes, second + swap_halves(second));
                second = min(second, box(axis, BinCount - 1 - border));
            }
            for (int group = 0; group < kGroups; ++group) {
                const Floats before = before_[axis][group];
                const Floats cost = half_areas(first_edges + 8 * group, scale) * work_for(before) +
                                    half_areas(second_edges + 8 * group, scale) * work_for(total - before);
                costs[axis][group] = select((before > 0) & (before < total), cost, splat(kInfinity));
                least = min(least, costs[axis][group]);
            }
        }

        const float best = min_lane(least);
        if (best == kInfinity) return std::nullopt;
        std::uint64_t cheapest = 0;
        for (int axis = 0; axis < Axes; ++axis) {
            for (int group = 0; group < kGroups; ++group)
                cheapest |= std::uint64_t{bits(costs[axis][group] <= best)} << (axis * BinCount + 8 * group);
        }
        const auto index = static_cast<unsigned>(std::countr_zero(cheapest));
        const unsigned axis = index / BinCount;
        return Cut{axis, lowest_[axis] + static_cast<float>(index % BinCount + 1) / bins_per_key_[axis]};
    }

private:
    static constexpr int kGroups = BinCount / 8;

    Floats box(int axis, int bin) const { return load(boxes_[axis] + 8 * bin); }

    // Half of the surface area of each of eight boxes, from their negated edges.
    CLEAVE_ALWAYS_INLINE static Floats half_areas(const TriangleBox* edges, float scale) {
        Floats x;
        Floats y;
        Floats z;
        Floats unused;
        gather([&](int lane) { return edges[lane].lanes; }, x, y, z, unused);
        x *= scale;
        y *= scale;
        return x * y + (x + y) * (z * scale);
    }

    Floats lowest_;
    Floats bins_per_key_;
    alignas(32) float boxes_[Axes][8 * BinCount];  // a row of eight floats for each bin
    Floats before_[Axes][kGroups];                 // the number of triangles before each border
};

template <int BinCount, int Axes>
std::optional<Cut> binned_cut(std::span<const TriangleBox> triangles, const Survey& survey, std::size_t stride,
                              std::uint32_t leaf_size) {
    const float size = size_in(survey.box);
    Bins<BinCount, Axes> bins(survey);
    bins.fill(triangles, stride);
    if (stride > 1 && bins.covered_size() < kLeastCovered * size) return std::nullopt;
    return bins.cheapest_cut(size, leaf_size);
}

std::optional<Cut> sah_cut(std::span<const TriangleBox> triangles, const Survey& survey, std::uint32_t leaf_size) {
    const float size = size_in(survey.box);
    const bool few = triangles.size() <= kMostForEightBins;
    // Dividing by position alone, a floor would go down one branch with the furniture, and make every box on it vast.
    if (survey.largest_size() >= kLeastSizeToPart * size)
        return (few ? binned_cut<8, 4> : binned_cut<16, 4>)(triangles, survey, 1, leaf_size);

    const auto cut_by_position = few ? binned_cut<8, 3> : binned_cut<16, 3>;
    const std::size_t stride = triangles.size() / (few ? kSmallSample : kLargeSample);
    if (stride > 1 && survey.largest_size() <= kLargestSampled * size) {
        if (const std::optional<Cut> cut = cut_by_position(triangles, survey, stride, leaf_size)) return cut;
    }
    return cut_by_position(triangles, survey, 1, leaf_size);
}

Cut middle_cut(const Survey& survey) {
    const unsigned axis = survey.widest_axis();
    return {axis, survey.keys[axis] + survey.spread(axis) / 2};
}

}  // namespace

Box bound_triangles(MeshSpans mesh, TriangleId first, std::span<TriangleBox> boxes) {
    const auto last = static_cast<std::int32_t>(first + boxes.size() - 1);
    Floats all = splat(kInfinity);
    for (std::size_t done = 0; done < boxes.size(); done += 8) {
        // Spare lanes repeat the last triangle.
        const Ints numbers = min(lanes_in(0xFF) + static_cast<std::int32_t>(first + done), Ints{} + last);
        std::uint32_t ids[8];
        store(ids, numbers);
        const TriangleLanes triangles = gather_triangles(mesh, ids);

        // Row i holds lane i of eight TriangleBoxes, and gathering from the rows transposes them.
        float rows[8][8];
        Floats negated_size{};
        for (int axis = 0; axis < 3; ++axis) {
            store(rows[axis], triangles.low(axis));
            store(rows[axis + 4], -triangles.high(axis));
            negated_size += triangles.low(axis) - triangles.high(axis);
        }
        store(ids, numbers + static_cast<std::int32_t>(TriangleBox::kSmallestNormalBits));
        std::memcpy(rows[3], ids, sizeof ids);
        store(rows[7], negated_size);
        Floats eight[8];
        for (int i = 0; i < 8; i += 4)
            gather([&](int row) { return &rows[row][i]; }, eight[i], eight[i + 1], eight[i + 2], eight[i + 3]);

        CLEAVE_UNROLL(8)
        for (std::size_t i = 0; i < 8; ++i) {
            store(boxes[std::min(done + i, boxes.size() - 1)].lanes, eight[i]);
            all = min(all, eight[i]);
        }
    }
    return box_in(all);
}

Box bounds_of(std::span<const TriangleBox> triangles) {
    Floats box = splat(kInfinity);
    for (const TriangleBox& triangle : triangles) box = min(box, load(triangle.lanes));
    return box_in(box);
}

std::uint32_t split_node(std::span<TriangleBox> triangles, SplitRule rule, BvhNode& node) {
    assert(triangles.size() >= 2);
    const Survey survey = survey_of(triangles);
    node.box = box_in(survey.box);

    std::optional<Cut> cut;
    if (rule.split == BvhSplit::sah) cut = sah_cut(triangles, survey, rule.leaf_size);
    if (rule.split == BvhSplit::middle) cut = middle_cut(survey);
    if (cut) {
        node.axis = cut->axis & 3U;
        const std::uint32_t in_first = partition(triangles, *cut);
        if (in_first > 0 && in_first < triangles.size()) return in_first;
    }

    const unsigned axis = survey.widest_axis();
    node.axis = axis & 3U;
    node.median_split = 1;
    halve(triangles, axis);
    return static_cast<std::uint32_t>(triangles.size() / 2);
}

#include "cleave/simd/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
