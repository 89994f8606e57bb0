#include "frame/words.hpp"

#include <algorithm>

namespace cleave {

std::vector<std::string_view> wrapped(std::string_view text, float width, const TextMetrics& metrics, bool bold) {
    // In less room than this, most words would be broken.
    const float room = std::max(width, metrics.em * 4);
    const auto fits = [&](std::size_t end) { return metrics.width(text.substr(0, end), bold) <= room; };
    const auto word_end = [&](std::size_t from) { return std::min(text.find_first_of(" \n", from), text.size()); };
    const auto character_end = [&](std::size_t from) { return from + character_size(text.substr(from)); };
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        std::size_t end = word_end(0);
        const bool whole = fits(end);
        if (whole) {
            while (end < text.size() && text[end] != '\n' && fits(word_end(end + 1))) end = word_end(end + 1);
        } else {
            end = character_end(0);
            while (end < text.size() && fits(character_end(end))) end = character_end(end);
        }
        lines.push_back(text.substr(0, end));
        text.remove_prefix(std::min(end + (whole ? 1 : 0), text.size()));
    }
    return lines;
}

std::size_t character_size(std::string_view text) {
    std::size_t size = 1;
    while (size < text.size() && (text[size] & 0xC0) == 0x80) ++size;
    return size;
}

std::string capitalised(std::string_view text) {
    std::string result(text);
    if (!result.empty() && result[0] >= 'a' && result[0] <= 'z') result[0] = static_cast<char>(result[0] - 'a' + 'A');
    return result;
}

}  // namespace cleave
