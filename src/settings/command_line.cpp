#include "settings/command_line.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cleave/platform/browser.hpp"
#include "settings/all_settings.hpp"
#include "settings/examples.hpp"

namespace cleave {
namespace {

bool is_plain(std::string_view word, std::string_view punctuation) {
    const auto plain = [&](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               (letter >= '0' && letter <= '9') || punctuation.find(letter) != std::string_view::npos;
    };
    return !word.empty() && std::ranges::all_of(word, plain);
}

std::string posix_quoted(std::string_view word) {
    if (is_plain(word, "_-+.,/:")) return std::string(word);
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    return quoted + "'";
}

// The word is read twice. The Command Prompt expands %NAME% even within quotes, and obeys ^ only outside them. Then the
// program splits the line, and takes backslashes as escapes only before a quote. Commas and a leading minus are quoted
// for PowerShell, which would split the word at them.
std::string command_prompt_quoted(std::string_view word) {
    if (is_plain(word, "_-+./:\\") && !word.starts_with('-')) return std::string(word);
    const bool may_name_variable = std::ranges::count(word, '%') > 1;
    std::string quoted = "\"";
    const auto close_quotes = [&] {
        quoted.append(quoted.size() - 1 - quoted.find_last_not_of('\\'), '\\');
        quoted += '"';
    };
    for (const char letter : word) {
        if (letter == '"' || (letter == '%' && may_name_variable)) {
            close_quotes();
            quoted += letter == '"' ? R"(\^"")" : R"(^%")";
        } else {
            // A line break would end the command even within quotes, and what follows would run as another.
            quoted += letter == '\n' || letter == '\r' ? ' ' : letter;
        }
    }
    close_quotes();
    return quoted;
}

}  // namespace

std::string shell_quoted(std::string_view word, Shell shell) {
    return shell == Shell::posix ? posix_quoted(word) : command_prompt_quoted(word);
}

std::string path_for_user(const std::filesystem::path& file) {
    const std::filesystem::path whole = std::filesystem::absolute(file);
    return (kInBrowser ? whole.lexically_normal().lexically_relative(std::filesystem::current_path()) : whole).string();
}

std::string shell_command(const View& view, std::string_view picture) {
    const std::string model = is_example(view.model) ? view.model : path_for_user(view.model);
    std::string command = "cleave render " + shell_quoted(model);

    Settings wanted = view.settings;
    Settings given = starting_settings(view.model);
    drop_example_camera(given, wanted.vantage);
    const SettingTable given_table = all_settings(given);
    for (const Setting& setting : all_settings(wanted)) {
        const Value value = setting.get();
        if (value == given_table.at(setting.name).get()) continue;
        command += setting.form == Form::toggle
                       ? fmt::format(" --{}{}", value[0] != 0 ? "" : "no-", setting.name)
                       : fmt::format(" --{} {}", setting.name, shell_quoted(setting.text(value)));
    }
    return command + " -o " + shell_quoted(picture);
}

}  // namespace cleave
