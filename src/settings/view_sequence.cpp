#include "settings/view_sequence.hpp"

#include <fmt/format.h>

#include "embedded/embedded.hpp"

namespace cleave {

ViewSequence read_views(std::span<const std::string> files, Progress* progress) {
    ViewSequence sequence;
    for (const std::string& file : files) require_model(file, sequence.views.emplace_back(read_view(file, progress)));
    return sequence;
}

ViewSequence tour_views() {
    ViewSequence tour;
    while (true) {
        const std::string name = fmt::format("tour-{:02}.json", tour.views.size() + 1);
        const std::optional<std::string_view> text = embedded_file(name);
        if (!text) return tour;
        tour.views.push_back(parse_view(name, *text));
    }
}

}  // namespace cleave
