#include "model/object_search.hpp"

#include <algorithm>

#include "cleave/text/ascii.hpp"

namespace cleave {
namespace {

bool contains_words(std::string_view name, std::string_view words) {
    for (std::size_t start = 0; start < words.size();) {
        const std::size_t end = std::min(words.find(' ', start), words.size());
        if (name.find(words.substr(start, end - start)) == std::string_view::npos) return false;
        start = end + 1;
    }
    return true;
}

// Pads each run of digits with zeros, so that comparing the text compares the numbers.
std::string sorting_key(std::string_view name) {
    constexpr std::size_t kDigits = 12;
    std::string key;
    for (std::size_t at = 0; at < name.size();) {
        const std::size_t digits = std::min(name.find_first_not_of("0123456789", at), name.size()) - at;
        if (digits > 0 && digits < kDigits) key.append(kDigits - digits, '0');
        key += name.substr(at, std::max<std::size_t>(digits, 1));
        at += std::max<std::size_t>(digits, 1);
    }
    return key;
}

}  // namespace

std::vector<std::uint32_t> find_objects(const Model& model, std::string_view search, ObjectOrder order) {
    const std::string words = lower_case(search);
    std::vector<std::uint32_t> found;
    std::vector<std::string> keys(model.mesh.objects.size());
    for (std::uint32_t object = 0; object < keys.size(); ++object) {
        const std::string name = lower_case(model.mesh.objects[object]);
        if (!contains_words(name, words)) continue;
        found.push_back(object);
        if (order == ObjectOrder::name) keys[object] = sorting_key(name);
    }
    const auto sort_by = [&](const auto& values, auto before) {
        std::ranges::stable_sort(found, [&](std::uint32_t a, std::uint32_t b) { return before(values[a], values[b]); });
    };
    if (order == ObjectOrder::name) sort_by(keys, std::less());
    if (order == ObjectOrder::triangles) sort_by(model.object_triangles, std::greater());
    if (order == ObjectOrder::size) sort_by(object_sizes(model.mesh), std::greater());
    return found;
}

std::vector<Box> object_bounds(const Mesh& mesh) {
    std::vector<Box> boxes(mesh.objects.size());
    for (std::size_t id = 0; id < mesh.triangles.size(); ++id) {
        for (int corner = 0; corner < 3; ++corner)
            boxes[mesh.triangle_objects[id]].include(mesh.positions[mesh.triangles[id][corner]]);
    }
    return boxes;
}

std::vector<double> object_sizes(const Mesh& mesh) {
    const std::vector<Box> boxes = object_bounds(mesh);
    std::vector<double> sizes(boxes.size());
    std::ranges::transform(boxes, sizes.begin(), [](const Box& box) { return box.empty() ? 0 : box.diagonal(); });
    return sizes;
}

}  // namespace cleave
