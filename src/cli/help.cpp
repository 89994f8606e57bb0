#include "cli/help.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "settings/all_settings.hpp"
#include "settings/examples.hpp"

namespace cleave {
namespace {

constexpr std::string_view kPurpose = "see, tune and trust a spatial tree";
constexpr std::string_view kExitStatus = "Exit status: 0 done, 1 bad input or failure, 2 wrong usage.";

struct HelpEntry {
    std::string term;
    std::string text;
};

struct HelpSection {
    std::string title;
    std::vector<HelpEntry> entries;
};

std::string model_help() {
    std::string text = "MODEL is a file (OBJ, 3DS, STL, PLY, OFF, glTF, FBX, COLLADA and more), a view file, or one of";
    for (const Example& example : examples()) text += fmt::format(" {},", example.source);
    text.back() = '.';
    return text;
}

std::string usage_of(const CommandEntry& command) {
    if (command.name.empty()) return "cleave [MODEL]";
    std::string usage = fmt::format("cleave {} MODEL", command.name);
    if (std::ranges::any_of(command.options, &Option::required)) usage += " -o FILE";
    return usage;
}

HelpEntry entry_of(const Setting& setting) {
    const std::string initial = setting.text(setting.get());
    if (setting.form == Form::toggle) {
        return {fmt::format("--{0}, --no-{0}", setting.name), fmt::format("{} Default: {}.", setting.help, initial)};
    }
    constexpr std::array kPlaceholders{"", "", "N", "X", "X,Y,Z", "WxH", "LOW,HIGH", "N,N,...", "TEXT"};
    const std::string value = setting.form == Form::choice ? setting.choice_names("|")
                                                           : kPlaceholders[static_cast<std::size_t>(setting.form)];
    std::string text(setting.help);
    if (!setting.get().empty()) text += fmt::format(" Default: {}.", initial);
    const bool bounded = setting.form != Form::choice && setting.form != Form::list && setting.form != Form::text &&
                         setting.limits.max < 1e6;
    if (bounded) text += fmt::format(" From {} to {}.", setting.limits.min, setting.limits.max);
    return {fmt::format("--{} {}", setting.name, value), text};
}

HelpSection options_section(std::string title, std::span<const Option> options) {
    HelpSection section{std::move(title)};
    for (const Option& option : options) {
        std::string term(option.names);
        if (const std::size_t comma = term.find(','); comma != std::string::npos) term.insert(comma + 1, " ");
        if (!option.value.empty()) term += fmt::format(" {}", option.value);
        section.entries.push_back({term, std::string(option.help)});
    }
    return section;
}

HelpSection commands_section() {
    HelpSection section{"Commands"};
    for (const CommandEntry& command : command_table()) {
        section.entries.push_back({usage_of(command), std::string(command.does)});
    }
    return section;
}

void add_setting_sections(std::vector<HelpSection>& sections, std::span<const Group> groups) {
    Settings defaults;
    const SettingTable table = all_settings(defaults);
    for (const Group group : groups) {
        sections.push_back({fmt::format("Settings: {}", group.title)});
        for (const Setting& setting : table) {
            if (setting.group == group) sections.back().entries.push_back(entry_of(setting));
        }
    }
}

std::vector<HelpSection> all_sections() {
    std::vector<HelpSection> sections{commands_section(), options_section("Flags of every command", common_options())};
    for (const CommandEntry& command : command_table()) {
        const std::string_view name = command.name.empty() ? "the viewer" : command.name;
        sections.push_back(options_section(fmt::format("Flags of {}", name), command.options));
    }
    add_setting_sections(sections, all_groups());
    return sections;
}

// Word-wraps text that starts at column `indent`. The caller has already indented the first line.
std::string wrapped(std::string_view text, std::size_t indent) {
    constexpr std::size_t kColumns = 100;
    std::string lines;
    while (text.size() > kColumns - indent) {
        const std::size_t space = text.rfind(' ', kColumns - indent);
        assert(space != std::string_view::npos);
        lines += fmt::format("{}\n{:{}}", text.substr(0, space), "", indent);
        text.remove_prefix(space + 1);
    }
    return lines + std::string(text) + "\n";
}

std::string with_escaped(std::string_view text, char special) {
    std::string escaped;
    for (const char letter : text) escaped += letter == special ? std::string{'\\', letter} : std::string{letter};
    return escaped;
}

}  // namespace

std::string help_text(const CommandEntry& command) {
    constexpr std::size_t kTermWidth = 30;
    std::vector<HelpSection> sections{options_section("Flags", command.options)};
    for (HelpEntry& entry : options_section("", common_options()).entries)
        sections[0].entries.push_back(std::move(entry));
    std::string text;
    if (command.name.empty()) {
        text = fmt::format("cleave: {}.\n\n{}", kPurpose, wrapped(model_help(), 0));
        sections.insert(sections.begin(), commands_section());
        add_setting_sections(sections, groups_with_trees());
    } else {
        text = fmt::format("Usage: {} [FLAGS]\n{}\n\n{}", usage_of(command), command.does, wrapped(model_help(), 0));
        add_setting_sections(sections, command.groups);
    }
    for (const HelpSection& section : sections) {
        text += fmt::format("\n{}\n", section.title);
        for (const HelpEntry& entry : section.entries) {
            const bool fits = entry.term.size() < kTermWidth;
            text += fmt::format("  {:{}}{:{}}{}", entry.term + (fits ? "" : "\n"), kTermWidth, "",
                                fits ? 0 : kTermWidth + 2, wrapped(entry.text, kTermWidth + 2));
        }
    }
    text += fmt::format("\nExample\n  {}\n\n{}\n", command.example, kExitStatus);
    if (command.name.empty()) {
        text += "'cleave COMMAND --help' lists a command's flags. The viewer takes every setting of 'cleave render'.\n";
    }
    return text;
}

std::string manual_page() {
    const auto roff = [](std::string_view text) { return with_escaped(text, '-'); };
    std::string page = fmt::format(
        ".TH CLEAVE 1 \"\" \"cleave {}\"\n.SH NAME\ncleave \\- {}\n.SH SYNOPSIS\n"
        "cleave [COMMAND] [MODEL] [FLAGS]\n.SH DESCRIPTION\n{}\n.PP\n{}\n",
        CLEAVE_VERSION, kPurpose, roff(model_help()), kExitStatus);
    for (const HelpSection& section : all_sections()) {
        page += fmt::format(".SH {}\n", section.title);
        for (const HelpEntry& entry : section.entries)
            page += fmt::format(".TP\n.B {}\n{}\n", roff(entry.term), roff(entry.text));
    }
    page += ".SH EXAMPLES\n.nf\n";
    for (const CommandEntry& command : command_table()) page += roff(command.example) + "\n";
    return page + ".fi\n";
}

std::string reference_markdown() {
    std::string page;
    for (const HelpSection& section : all_sections()) {
        page += fmt::format("\n## {}\n\n| | |\n| --- | --- |\n", section.title);
        for (const HelpEntry& entry : section.entries) {
            page += fmt::format("| `{}` | {} |\n", with_escaped(entry.term, '|'), entry.text);
        }
    }
    return page;
}

}  // namespace cleave
