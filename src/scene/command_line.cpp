#include "scene/command_line.hpp"

#include <fmt/format.h>

#include "scene/examples.hpp"
#include "scene/setting_table.hpp"

namespace cleave {

std::string shell_quoted(std::string_view word) {
    constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:";
    if (!word.empty() && word.find_first_not_of(kPlain) == std::string_view::npos) return std::string(word);
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    return quoted + "'";
}

std::string shell_command(const View& view, std::string_view picture) {
    const std::string model = is_example(view.model) ? view.model : std::filesystem::absolute(view.model).string();
    std::string command = "cleave render " + shell_quoted(model);

    Settings wanted = view.settings;
    Settings given = starting_settings(view.model);
    const std::vector<Setting> wanted_table = setting_table(wanted);
    const std::vector<Setting> given_table = setting_table(given);
    for (std::size_t i = 0; i < wanted_table.size(); ++i) {
        const Setting& setting = wanted_table[i];
        const Value value = setting.get();
        if (value == given_table[i].get()) continue;
        command += setting.form == Form::toggle ? fmt::format(" --{}{}", value[0] != 0 ? "" : "no-", setting.name)
                                                : fmt::format(" --{} {}", setting.name, setting.text(value));
    }
    return command + " -o " + shell_quoted(picture);
}

}  // namespace cleave
