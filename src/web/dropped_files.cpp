#include "web/dropped_files.hpp"

#include <algorithm>
#include <array>

#include "bake/sets_file.hpp"
#include "cleave/import/from_memory.hpp"
#include "cleave/text/text.hpp"
#include "settings/view_file.hpp"

namespace cleave {

bool is_companion_file(const std::string& name) {
    constexpr std::array kExtensions{".mtl", ".bin", ".png", ".jpg", ".jpeg", ".bmp", ".tga", ".gif"};
    return std::ranges::count(kExtensions, extension_of(name)) > 0;
}

DroppedFiles sort_dropped_files(const std::vector<std::string>& names) {
    const std::vector<std::string> known = model_extensions();
    const auto is_model = [&](const std::string& name) { return std::ranges::count(known, extension_of(name)) > 0; };
    const bool has_model = std::ranges::any_of(names, is_model);
    DroppedFiles files;
    for (const std::string& name : names) {
        if (is_companion_file(name)) continue;
        const std::string text = is_view_file(name) ? read_text_file(name) : "";
        if (!text.empty() && looks_like_sets(text)) {
            files.sets.push_back(name);
        } else if (is_view_file(name) && (!has_model || looks_like_view(text))) {
            files.views.push_back(name);
        } else {
            (is_model(name) || !has_model ? files.models : files.others).push_back(name);
        }
    }
    return files;
}

}  // namespace cleave
