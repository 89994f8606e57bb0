#include "ui/markdown.hpp"

#include <algorithm>

#include "ui/widgets.hpp"

namespace cleave::ui {
namespace {

// Removes and returns the text before the next separator.
std::string_view take_until(std::string_view& text, std::string_view separator) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(part.size() + separator.size(), text.size()));
    return part;
}

// Turns "[words](address)" into "words".
std::string without_links(std::string text) {
    for (std::size_t middle = text.find("]("); middle != std::string::npos; middle = text.find("](")) {
        const std::size_t start = text.rfind('[', middle);
        const std::size_t end = text.find(')', middle);
        if (start == std::string::npos || end == std::string::npos) break;
        text.erase(middle, end + 1 - middle).erase(start, 1);
    }
    return text;
}

Block table_item(std::string_view row) {
    row = row.substr(2, row.rfind(" |") - 2);
    Block item{Block::Kind::item, "•", "**" + std::string(take_until(row, " | ")) + ":**"};
    while (!row.empty()) item.text.append(" ").append(take_until(row, " | ")).append(row.empty() ? "." : ";");
    return item;
}

// Draws the words one by one, since ImGui cannot wrap a text that changes its font.
void draw_rich_text(std::string_view words) {
    const Vec corner = cursor();
    const float width = room().x;
    const float line_height = std::round(em() * 1.25F);
    Vec pen(0);
    bool bold = false;
    bool code = false;
    while (!words.empty()) {
        std::string_view word = take_until(words, " ");
        if (pen.x > 0 && pen.x + text_width(word) > width) pen = {0, pen.y + line_height};
        while (!word.empty()) {
            if (word.starts_with("**")) {
                bold = !bold;
                word.remove_prefix(2);
            } else if (word.starts_with('`')) {
                code = !code;
                word.remove_prefix(1);
            } else {
                const std::string_view run = word.substr(0, word.find_first_of("*`", 1));
                std::optional<Bold> font;
                if (bold) font.emplace();
                draw_text(corner + pen, run, code ? tones().accent : tones().text);
                pen.x += text_width(run);
                word.remove_prefix(run.size());
            }
        }
        pen.x += text_width(" ");
    }
    ImGui::Dummy({width, pen.y + line_height});
}

}  // namespace

std::vector<Section> read_markdown(std::string_view text) {
    std::vector<Section> sections;
    bool in_code = false;
    bool continuing = false;  // whether a plain line joins the block before it
    while (!text.empty()) {
        std::string_view line = take_until(text, "\n");
        const bool continues = std::exchange(continuing, false);
        const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
        if (line.starts_with("```")) in_code = !in_code;
        if (!in_code && line.starts_with('#')) {
            take_until(line, " ");
            sections.push_back({std::string(line), {}});
            continue;
        }
        if (sections.empty() || line.empty() || line.starts_with("```") || line.starts_with("![")) continue;

        std::vector<Block>& blocks = sections.back().blocks;
        if (in_code) {
            blocks.push_back({Block::Kind::code, "", std::string(line)});
        } else if (line.starts_with("| ")) {
            if (!line.starts_with("| ---") && !text.starts_with("| ---")) blocks.push_back(table_item(line));
        } else if (line.starts_with("- ") || (digits > 0 && line.substr(digits).starts_with(". "))) {
            const std::string_view marker = take_until(line, " ");
            blocks.push_back({Block::Kind::item, std::string(digits > 0 ? marker : "•"), std::string(line)});
            continuing = true;
        } else {
            if (!continues) blocks.emplace_back();
            line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
            blocks.back().text.append(continues ? " " : "").append(line);
            continuing = true;
        }
    }
    for (Section& section : sections) {
        for (Block& block : section.blocks) {
            if (block.kind != Block::Kind::code) block.text = without_links(std::move(block.text));
        }
    }
    return sections;
}

void draw_blocks(const Section& section) {
    for (const Block& block : section.blocks) {
        if (block.kind == Block::Kind::code) {
            note(block.text, 1, tones().accent);
            continue;
        }
        if (block.kind == Block::Kind::item) {
            draw_text(cursor(), block.marker, tones().dim);
            ImGui::SetCursorScreenPos(im(cursor() + Vec(em() * 1.3F, 0)));
        }
        draw_rich_text(block.text);
    }
}

}  // namespace cleave::ui
