#include "vector/polylines.hpp"

#include <cmath>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include "vector/gather.hpp"
#include "vector/screen_index.hpp"

namespace cleave::vectors {
namespace {

// Ends this many pixels apart are joined, which closes the gaps that kContact may leave at each of them.
constexpr double kJoiningDistance = 3 * kContact;
// A polyline that is shorter than this many pixels would be only a speck.
constexpr double kShortestLine = 0.5;

ScreenSegment flat_segment(const PenStroke& stroke) { return {{stroke.from, 0}, {stroke.to, 0}}; }

// Gives one number to points that nearly coincide.
class Junctions {
public:
    std::uint32_t at(glm::dvec2 point) {
        // With cells twice as wide as the distance, only four can hold a match.
        const glm::dvec2 place = point / (2 * kJoiningDistance);
        const glm::ivec2 first(glm::floor(place - 0.5));
        for (int i = 0; i < 4; ++i) {
            const auto [begin, end] = cells_.equal_range(key(first + glm::ivec2(i % 2, i / 2)));
            for (auto entry = begin; entry != end; ++entry) {
                if (glm::distance(points[entry->second], point) <= kJoiningDistance) return entry->second;
            }
        }
        const auto added = static_cast<std::uint32_t>(points.size());
        cells_.emplace(key(glm::floor(place)), added);
        points.push_back(point);
        return added;
    }

    std::vector<glm::dvec2> points;

private:
    static std::uint64_t key(glm::ivec2 cell) {
        return std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32 | static_cast<std::uint32_t>(cell.y);
    }

    std::unordered_multimap<std::uint64_t, std::uint32_t> cells_;
};

// Segments between junctions. Segment s has the ends 2s and 2s + 1.
class LineGraph {
public:
    explicit LineGraph(std::span<const PenStroke> strokes) {
        Junctions junctions;
        std::vector<std::pair<std::uint32_t, std::uint32_t>> segments;
        for (const PenStroke& stroke : strokes) {
            if (stroke.is_dot()) continue;
            const std::uint32_t from = junctions.at(stroke.from);
            const std::uint32_t to = junctions.at(stroke.to);
            if (from != to) segments.emplace_back(std::min(from, to), std::max(from, to));
        }
        std::ranges::sort(segments);
        segments.erase(std::unique(segments.begin(), segments.end()), segments.end());
        for (const auto& [from, to] : segments) junction_of_.insert(junction_of_.end(), {from, to});
        points_ = std::move(junctions.points);
        link_ends();
    }

    std::vector<Polyline> polylines() const {
        std::vector<Polyline> lines;
        std::vector<bool> drawn(next_.size() / 2);
        // The open lines are followed from their ends. What is then left consists of loops.
        for (const bool loops : {false, true}) {
            for (std::uint32_t start = 0; start < next_.size(); ++start) {
                if (drawn[start / 2] || (!loops && next_[start] != kLooseEnd)) continue;
                Polyline line{point_of(start)};
                double length = 0;
                for (std::uint32_t end = start; end != kLooseEnd && !drawn[end / 2]; end = next_[end ^ 1]) {
                    drawn[end / 2] = true;
                    length += glm::distance(line.back(), point_of(end ^ 1));
                    line.push_back(point_of(end ^ 1));
                }
                if (length >= kShortestLine) lines.push_back(simplified(line));
            }
        }
        return lines;
    }

private:
    static constexpr std::uint32_t kLooseEnd = ~0U;

    glm::dvec2 point_of(std::uint32_t end) const { return points_[junction_of_[end]]; }
    glm::dvec2 heading(std::uint32_t end) const { return glm::normalize(point_of(end ^ 1) - point_of(end)); }

    void link_ends() {
        // Trying every pair would take quadratic time at the hub of a fan.
        constexpr std::size_t kMostEndsCompared = 16;
        next_.assign(junction_of_.size(), kLooseEnd);
        std::vector<std::uint32_t> ends(next_.size());
        std::iota(ends.begin(), ends.end(), 0U);
        std::ranges::stable_sort(ends, {}, [&](std::uint32_t end) { return junction_of_[end]; });
        std::vector<std::tuple<double, std::uint32_t, std::uint32_t>> pairs;
        for (std::size_t first = 0, last = 0; first < ends.size(); first = last) {
            pairs.clear();
            for (; last < std::min(ends.size(), first + kMostEndsCompared); ++last) {
                if (junction_of_[ends[last]] != junction_of_[ends[first]]) break;
                for (std::size_t i = first; i < last; ++i)
                    pairs.emplace_back(glm::dot(heading(ends[i]), heading(ends[last])), ends[i], ends[last]);
            }
            std::ranges::sort(pairs);
            for (const auto& [cosine, a, b] : pairs) {
                if (next_[a] != kLooseEnd || next_[b] != kLooseEnd) continue;
                next_[a] = b;
                next_[b] = a;
            }
        }
    }

    std::vector<glm::dvec2> points_;
    std::vector<std::uint32_t> junction_of_;
    std::vector<std::uint32_t> next_;  // for each end, the one by which the pen leaves its junction
};

double distance_to_chord(glm::dvec2 point, glm::dvec2 from, glm::dvec2 to) {
    const double squared = glm::dot(to - from, to - from);
    const double along = squared > 0 ? std::clamp(glm::dot(point - from, to - from) / squared, 0.0, 1.0) : 0;
    return glm::distance(point, glm::mix(from, to, along));
}

}  // namespace

void remove_overlaps(std::span<std::vector<PenStroke>* const> sets, Progress& progress) {
    std::vector<ScreenSegment> segments;
    for (std::vector<PenStroke>* set : sets) {
        std::ranges::stable_sort(*set, std::greater(), [](const PenStroke& s) { return glm::distance(s.from, s.to); });
        for (const PenStroke& stroke : *set) segments.push_back(flat_segment(stroke));
    }
    const ScreenIndex index(segments.size(),
                            [&](std::uint32_t i) {
                                return std::array{segments[i].from, segments[i].to, segments[i].to};
                            },
                            {});
    std::size_t first = 0;
    for (std::vector<PenStroke>* set : sets) {
        const std::size_t count = set->size();
        *set = gather<PenStroke>(count, progress, [&](std::uint32_t i, std::vector<PenStroke>& kept) {
            const ScreenSegment& segment = segments[first + i];
            const double least = kContact / segment.length();
            std::vector<Interval> own{{0, 1}};
            index.search([&](const ScreenBox& box) { return !box.crossed_by(segment).empty(); },
                         [&](std::uint32_t other) {
                             if (other >= first + i) return true;
                             const Interval shared = segment.along(segments[other], kContact);
                             if (shared.size() > std::min(least, 0.5)) subtract(own, shared, least);
                             return !own.empty();
                         });
            for (const Interval part : own)
                kept.push_back({segment.at(part.from), segment.at(part.to), (*set)[i].colour, (*set)[i].width});
        });
        first += count;
    }
}

std::vector<VectorStrokes> chain_strokes(std::vector<PenStroke> strokes) {
    // The widest and strongest pens come last, so that they cover the others.
    const auto pen_of = [](const PenStroke& s) {
        return std::tuple(s.width, s.colour.a, s.colour.r, s.colour.g, s.colour.b);
    };
    std::ranges::stable_sort(strokes, {}, pen_of);
    std::vector<VectorStrokes> pens;
    for (auto first = strokes.begin(); first != strokes.end();) {
        const auto end = std::ranges::upper_bound(first, strokes.end(), pen_of(*first), {}, pen_of);
        VectorStrokes pen{first->colour, first->width, LineGraph({first, end}).polylines()};
        for (; first != end; ++first) {
            if (first->is_dot()) pen.lines.push_back({first->from, first->to});
        }
        if (!pen.lines.empty()) pens.push_back(std::move(pen));
    }
    return pens;
}

// Douglas and Peucker, 1973.
Polyline simplified(const Polyline& line) {
    constexpr double kTolerance = 2 / kVectorStepsInPixel;
    Polyline kept{line.front()};
    std::vector<std::size_t> targets{line.size() - 1};
    for (std::size_t from = 0; !targets.empty();) {
        std::size_t farthest = from;
        double distance = kTolerance;
        for (std::size_t i = from + 1; i < targets.back(); ++i) {
            const double off = distance_to_chord(line[i], line[from], line[targets.back()]);
            if (off <= distance) continue;
            farthest = i;
            distance = off;
        }
        if (farthest != from) {
            targets.push_back(farthest);
            continue;
        }
        from = targets.back();
        targets.pop_back();
        kept.push_back(line[from]);
    }
    return kept;
}

}  // namespace cleave::vectors
