#include "options/setting_table.hpp"

#include <cassert>
#include <stdexcept>

namespace cleave {

const Setting* SettingTable::find(std::string_view name) const {
    const auto found = std::ranges::find(settings_, name, &Setting::name);
    return found != settings_.end() ? &*found : nullptr;
}

const Setting& SettingTable::at(std::string_view name) const {
    const Setting* setting = find(name);
    if (setting == nullptr) throw std::logic_error("the table has no setting " + std::string(name));
    return *setting;
}

Setting& SettingTable::append(std::string_view name, std::string_view label, Limits limits, std::string_view help) {
    assert(find(name) == nullptr);
    return settings_.emplace_back(
        Setting{.name = name, .label = label, .help = help, .group = group_, .limits = limits});
}

// The limits are set so that allows() accepts exactly the choices' indices.
Setting& SettingTable::with_choices(Setting& setting, std::vector<Choice> choices) {
    assert(!choices.empty());
    setting.limits = {0, static_cast<double>(choices.size() - 1)};
    setting.choices = std::move(choices);
    return setting;
}

}  // namespace cleave
