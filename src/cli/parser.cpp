// The only file that includes CLI11, which is slow to compile.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "cleave/simd/dispatch.hpp"
#include "cleave/text/printable.hpp"
#include "cli/help.hpp"
#include "cli/terminal.hpp"
#include "settings/all_settings.hpp"
#include "settings/examples.hpp"

namespace cleave {
namespace {

// A later flag wins over an earlier one, so that a script can append to a copied command.
void add_text_flag(CLI::App& app, const std::string& names, const std::function<void(const std::string&)>& store) {
    const auto checked = [names, store](const std::string& text) {
        try {
            store(text);
        } catch (const Error& error) {
            throw UsageError(fmt::format("{} {}", names.substr(names.rfind(',') + 1), error.what()));
        }
    };
    app.add_option_function<std::string>(names, checked)->take_last();
}

void add_options(CLI::App& app, Request& request, std::span<const Option> options) {
    for (const Option& option : options) {
        const auto store = [&request, &option](const std::string& text) { option.store(request, text); };
        if (option.value.empty()) {
            app.add_flag_callback(std::string(option.names), [store] { store(""); })->take_last();
        } else {
            add_text_flag(app, std::string(option.names), store);
        }
    }
}

void add_settings(CLI::App& app, Request& request, const SettingTable& table) {
    for (const Setting& setting : table) {
        if (setting.form == Form::toggle) {
            const auto store = [&](std::int64_t on) {
                request.flags.emplace_back(setting.name, Value{on > 0 ? 1.0 : 0.0});
            };
            app.add_flag_function(fmt::format("--{0},!--no-{0}", setting.name), store)->take_last();
        } else {
            add_text_flag(app, fmt::format("--{}", setting.name), [&](const std::string& text) {
                request.flags.emplace_back(setting.name, setting.parse(text));
            });
        }
    }
}

// The table's first row is the viewer, which has no name.
const CommandEntry* find_command(std::string_view name) {
    const std::span<const CommandEntry> commands = command_table().subspan(1);
    const auto named = std::ranges::find(commands, name, &CommandEntry::name);
    return named != commands.end() ? &*named : nullptr;
}

bool is_model(const std::string& word) {
    std::error_code ignored;
    return is_example(word) || (!is_view_file(word) && std::filesystem::is_regular_file(word, ignored));
}

// Prints the help, the version or a generated manual if the arguments ask for one, and returns whether it did.
bool print_about(const CommandEntry& command, std::span<const std::string> words) {
    const auto has = [&](std::string_view word) { return std::ranges::find(words, word) != words.end(); };
    std::string text;
    if (has("--help") || has("-h")) text = help_text(command);
    if (has("--version")) text = fmt::format("cleave " CLEAVE_VERSION "\nkernels: {}\n", kernel_name());
    // For the build, which makes the manual page and checks the reference page.
    if (has("--help-man")) text = manual_page();
    if (has("--help-markdown")) text = reference_markdown();
    print_result(text);
    return !text.empty();
}

}  // namespace

std::optional<Request> parse_command_line(int count, char** words) {
    std::vector<std::string> rest(words + 1, words + count);
    const CommandEntry* const named = rest.empty() ? nullptr : find_command(rest[0]);
    const CommandEntry& command = named != nullptr ? *named : command_table()[0];
    if (!command.name.empty()) rest.erase(rest.begin());
    if (print_about(command, rest)) return std::nullopt;

    Request request{&command};
    Settings unused;
    const SettingTable table = all_settings(unused);
    CLI::App app;
    // Otherwise on Windows a path that starts with a slash would be taken for a flag.
    app.allow_windows_style_options(false);
    app.set_help_flag();
    app.allow_extras();
    app.add_option("MODEL", request.model);
    add_options(app, request, command.options);
    add_options(app, request, common_options());
    add_settings(app, request, table);

    const std::string see = fmt::format("see 'cleave {}{}--help'", command.name, command.name.empty() ? "" : " ");
    try {
        std::ranges::reverse(rest);
        app.parse(rest);
    } catch (const CLI::ParseError& error) {
        throw UsageError(fmt::format("{}; {}", printable(error.what()), see));
    }
    for (const std::string& extra : app.remaining()) {
        if (extra == "--") continue;
        if (extra.starts_with('-')) throw UsageError(fmt::format("there is no flag {}; {}", printable(extra), see));
        if (command.name.empty() && find_command(request.model) != nullptr)
            throw UsageError(fmt::format("the command must come first, as in 'cleave {} MODEL ...'", request.model));
        if (!command.name.empty() || is_model(request.model))
            throw UsageError(fmt::format("{} is one model too many; {}", printable(extra), see));
        if (!is_view_file(request.model))
            throw UsageError(fmt::format("there is no command {}; {}", printable(request.model), see));
        if (!is_view_file(extra))
            throw UsageError(
                fmt::format("{} is not a view file, as each of several must be; {}", printable(extra), see));
        request.later_views.push_back(extra);
    }
    if (!command.name.empty() && request.model.empty() && request.view_file.empty()) {
        throw UsageError(fmt::format("{} needs a MODEL; {}", command.name, see));
    }
    if (request.output.empty() && std::ranges::any_of(command.options, &Option::required)) {
        throw UsageError(fmt::format("{} needs -o FILE; {}", command.name, see));
    }
    return request;
}

}  // namespace cleave
