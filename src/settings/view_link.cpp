#include "settings/view_link.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cleave/support/error.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/text.hpp"
#include "settings/all_settings.hpp"
#include "settings/json_file.hpp"

namespace cleave {
namespace {

constexpr int kLinkVersion = 1;

std::string url_escaped(std::string_view text) {
    constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.,/:";
    std::string escaped;
    for (const char letter : text) {
        const bool plain = kPlain.find(letter) != std::string_view::npos;
        escaped += plain ? std::string(1, letter) : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
    return escaped;
}

// Removes the first "name=value" and its "&".
std::pair<std::string, std::string> take_field(std::string_view& fields) {
    const std::string_view field = fields.substr(0, fields.find('&'));
    fields.remove_prefix(std::min(field.size() + 1, fields.size()));
    const std::string_view name = field.substr(0, field.find('='));
    return {std::string(name), percent_decoded(field.substr(std::min(name.size() + 1, field.size())))};
}

void set_from_link(const SettingTable& table, const std::string& name, const std::string& text) {
    const Setting* setting = table.find(name);
    if (setting == nullptr) throw Error(fmt::format("there is no setting \"{}\"", printable(name)));
    try {
        if (setting->form != Form::toggle) return setting->set(setting->parse(text));
        if (text != "on" && text != "off") throw Error(fmt::format("takes on or off, not '{}'", printable(text)));
        setting->set({text == "on" ? 1.0 : 0.0});
    } catch (const Error& error) {
        throw Error(fmt::format("\"{}\" {}", name, error.what()));
    }
}

}  // namespace

std::string link_of(const View& view) {
    std::string link = fmt::format("cleave={}&model={}", kLinkVersion, url_escaped(view.model));
    Settings settings = view.settings;
    Settings defaults{.size = settings.size};
    const SettingTable default_table = all_settings(defaults);
    for (const Setting& setting : all_settings(settings)) {
        const Value value = setting.get();
        if (value != default_table.at(setting.name).get())
            link += fmt::format("&{}={}", setting.name, url_escaped(setting.text(value)));
    }
    return link;
}

View parse_link(std::string_view fragment) try {
    const auto [format, version_text] = take_field(fragment);
    const double version = parse_number(version_text).value_or(0);
    if (format != "cleave" || !(version >= 1)) throw Error("it does not begin with \"cleave=\" and a version");
    refuse_newer_version(version, kLinkVersion);
    View view;
    const SettingTable table = all_settings(view.settings);
    while (!fragment.empty()) {
        const auto [name, text] = take_field(fragment);
        if (name == "model") {
            view.model = text;
        } else {
            set_from_link(table, name, text);
        }
    }
    if (view.model.empty()) throw Error("it names no model");
    if (const auto cause = contradiction(view.settings)) throw Error(*cause);
    return view;
} catch (const Error& error) {
    throw Error(fmt::format("the link: {}", error.what()));
}

}  // namespace cleave
