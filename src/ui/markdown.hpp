// Shows a page of the manual. It reads only the Markdown that the manual uses.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cleave::ui {

struct Block {
    enum class Kind : std::uint8_t { paragraph, item, code };
    Kind kind = Kind::paragraph;
    std::string marker;  // an item's number or bullet
    std::string text;    // without links, but with the marks for bold text and for code

    bool operator==(const Block&) const = default;
};

struct Section {
    std::string title;
    std::vector<Block> blocks;
};

// Each heading starts a section. Pictures are left out, and each row of a table becomes an item.
std::vector<Section> read_markdown(std::string_view text);
void draw_blocks(const Section& section);

}  // namespace cleave::ui
