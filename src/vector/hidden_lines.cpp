#include "vector/hidden_lines.hpp"

namespace cleave::vectors {

std::vector<Interval> visible_parts(const FacetScene& scene, const ScreenSegment& segment, const FacetFilter& hides,
                                    std::vector<Contact>* contacts) {
    std::vector<Interval> visible{{0, 1}};
    const double least = kContact / segment.length();
    const ScreenBox bounds = box_around(std::array{segment.from, segment.to});
    const auto enters = [&](const ScreenBox& box) {
        if (!box.meets(bounds) || box.max.z < scene.just_behind(bounds.min.z)) return false;
        const Interval open = box.crossed_by(segment).within({visible.front().from, visible.back().to});
        return !open.empty() &&
               box.max.z >= scene.just_behind(std::min(segment.at(open.from).z, segment.at(open.to).z));
    };
    scene.index().search(enters, [&](std::uint32_t id) {
        const Facet& facet = scene[id];
        if (facet.edge_on || (hides && !hides(id))) return true;
        const glm::dvec2 lead(facet.nearness_over(segment.from), facet.nearness_over(segment.to));
        const glm::dvec2 slack = kContact * glm::dvec2(facet.nearness_per_pixel(segment.from, scene.scale()),
                                                       facet.nearness_per_pixel(segment.to, scene.scale()));
        const glm::dvec2 behind = lead - slack;
        const glm::dvec2 not_before = lead + slack;
        // A line that lies exactly behind the edge between two facets must not slip through. A wider reach would open
        // gaps in silhouettes, where a facet may be thinner than that.
        if (auto hidden = behind[0] < 0 && behind[1] < 0 ? std::nullopt : overlap(facet, segment, kRounding)) {
            hidden->interval.keep_where(behind[0], behind[1]);
            if (!hidden->interval.empty()) subtract(visible, hidden->interval, least);
        }
        Interval in_plane;
        in_plane.keep_where(not_before[0], not_before[1]);
        in_plane.keep_where(-behind[0], -behind[1]);
        if (auto shared = contacts == nullptr || in_plane.empty() ? std::nullopt : overlap(facet, segment, kContact)) {
            shared->interval = shared->interval.within(in_plane);
            if (!shared->interval.empty()) contacts->push_back({*shared, id});
        }
        return !visible.empty();
    });
    return visible;
}

std::vector<Interval> other_parts(const std::vector<Interval>& parts) {
    std::vector<Interval> others{{0, 1}};
    for (const Interval part : parts) subtract(others, part, 0);
    return others;
}

}  // namespace cleave::vectors
