#include <gtest/gtest.h>

#include <set>

#include "frame/words.hpp"
#include "settings/all_settings.hpp"
#include "ui/markdown.hpp"
#include "viewer/help.hpp"

namespace cleave::testing {
namespace {

TEST(Wrapping, BreaksAtSpacesAndLineBreaksAndWithinAWordOnlyIfItIsTooWide) {
    const TextMetrics by_bytes{1, [](std::string_view text, bool) { return static_cast<float>(text.size()); }};
    using Lines = std::vector<std::string_view>;
    EXPECT_EQ(wrapped("one two three\n\nfour immeasurable x", 8, by_bytes),
              (Lines{"one two", "three", "", "four", "immeasur", "able x"}));
    EXPECT_EQ(wrapped("αβγδε", 5, by_bytes), (Lines{"αβ", "γδ", "ε"}));
}

TEST(Markdown, IsReadAsSectionsOfBlocks) {
    const std::vector<ui::Section> sections = ui::read_markdown(
        "# Title\n\nSee [the\npage](a.md) now.\n\n![A picture](a.png)\n\n## Next\n\n1. One\n   more.\n2. Two.\n\n"
        "```sh\n# not a heading\n```\n\n| rule | cost |\n| --- | --- |\n| split | more |\n");
    using Kind = ui::Block::Kind;
    ASSERT_EQ(sections.size(), 2U);
    EXPECT_EQ(sections[0].blocks, (std::vector<ui::Block>{{Kind::paragraph, "", "See the page now."}}));
    EXPECT_EQ(sections[1].title, "Next");
    EXPECT_EQ(sections[1].blocks, (std::vector<ui::Block>{{Kind::item, "1.", "One more."},
                                                          {Kind::item, "2.", "Two."},
                                                          {Kind::code, "", "# not a heading"},
                                                          {Kind::item, "•", "**split:** more."}}));
}

TEST(Tour, HasASectionForEachWorkspace) {
    std::set<std::size_t> sections{0};
    for (const WorkspaceInfo& info : workspaces()) sections.insert(tour_section_of(info.workspace));
    EXPECT_EQ(sections.size(), workspaces().size() + 1);
}

}  // namespace
}  // namespace cleave::testing
