#include "cli/animation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cleave/text/blanks.hpp"
#include "cleave/text/printable.hpp"
#include "cli/request.hpp"
#include "settings/all_settings.hpp"

namespace cleave {
namespace {

constexpr Limits kFrameCounts{2, 100'000};

bool is_numeric(Form form) {
    return form == Form::integer || form == Form::number || form == Form::point || form == Form::range ||
           form == Form::size;
}

Value parse_sweep_part(const Setting& setting, std::string_view name, std::string_view text) {
    try {
        // "auto" is no place to step from.
        Setting numbers_only = setting;
        numbers_only.may_be_auto = false;
        return numbers_only.parse(text);
    } catch (const Error& error) {
        throw Error(fmt::format("{} {}", name, error.what()));
    }
}

Value value_between(const Setting& setting, const Value& from, const Value& to, std::size_t step, std::size_t last) {
    const bool fractional = setting.form == Form::number || setting.form == Form::point;
    Value value(from.size());
    for (std::size_t i = 0; i < value.size(); ++i) {
        // Dividing last gives 0.3, and not 0.30000000000000004, for three tenths of the way from 0 to 1.
        const double exact = from[i] + (to[i] - from[i]) * static_cast<double>(step) / static_cast<double>(last);
        value[i] = step == last ? to[i] : fractional ? exact : std::round(exact);
    }
    return value;
}

}  // namespace

Sweep parse_sweep(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos || std::ranges::count(text.substr(equals), ':') != 2)
        throw Error(fmt::format("takes SETTING=FROM:TO:COUNT, as in max-depth=0:5:6, not '{}'", printable(text)));
    const std::string_view name = trimmed(text.substr(0, equals));
    Settings any;
    const SettingTable table = all_settings(any);
    const Setting* setting = table.find(name);
    if (setting == nullptr)
        throw Error(
            fmt::format("cannot step '{}': there is no such setting; see 'cleave render --help'", printable(name)));
    if (!is_numeric(setting->form))
        throw Error(fmt::format("cannot step {}, which is not numeric: it takes {}", name, setting->expected()));

    const std::string_view numbers = text.substr(equals + 1);
    const std::size_t first = numbers.find(':');
    const std::size_t second = numbers.rfind(':');
    const Value from = parse_sweep_part(*setting, name, numbers.substr(0, first));
    const Value to = parse_sweep_part(*setting, name, numbers.substr(first + 1, second - first - 1));
    const auto count = static_cast<std::size_t>(
        parse_sweep_part({.form = Form::integer, .limits = kFrameCounts}, "COUNT", numbers.substr(second + 1))[0]);

    Sweep sweep{setting->name};
    for (std::size_t step = 0; step < count; ++step) {
        const Value& value = sweep.values.emplace_back(value_between(*setting, from, to, step, count - 1));
        if (!setting->allows(value))
            throw Error(
                fmt::format("would step {} to {}, but it takes {}", name, setting->text(value), setting->expected()));
    }
    return sweep;
}

Animation::Animation(Settings settings, std::optional<Sweep> sweep, Shared<CameraPath> path)
    : settings_(std::move(settings)), sweep_(std::move(sweep)), path_(std::move(path)) {
    if (sweep_ && path_ && (sweep_->name == "eye" || sweep_->name == "target"))
        throw UsageError(fmt::format("--sweep cannot step {}, since --path gives the cameras", sweep_->name));
    if (sweep_ && path_ && sweep_->values.size() != path_->size()) {
        throw UsageError(
            fmt::format("--sweep and --path step together, so COUNT must be the number of cameras, {}", path_->size()));
    }
    // In Culling, a path moves the culling camera. Elsewhere it may fly around a frozen one.
    if (path_ && info_of(settings_.workspace).has_observer) settings_.frozen = {};
    for (std::size_t frame = 0; frame < frame_count(); ++frame) {
        if (const auto cause = contradiction(settings_at(frame)))
            throw UsageError(fmt::format("in frame {}, {}", frame, *cause));
    }
}

Settings Animation::settings_at(std::size_t frame) const {
    Settings settings = settings_;
    if (path_) settings.camera = {(*path_)[frame].eye, (*path_)[frame].target};
    if (sweep_) all_settings(settings).at(sweep_->name).set(sweep_->values[frame]);
    return settings;
}

std::filesystem::path frame_file_name(const std::filesystem::path& output, std::size_t frame, std::size_t count) {
    const std::size_t digits = std::max<std::size_t>(3, std::to_string(count - 1).size());
    std::filesystem::path name = output.parent_path() / output.stem();
    name += fmt::format("-{:0{}}", frame, digits);
    return name += output.extension();
}

}  // namespace cleave
