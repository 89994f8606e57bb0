#include "report/number_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace cleave {
namespace {

std::string rounded_figure(double value) { return fmt::format("{:.{}f}", value, value < 9.95 ? 1 : 0); }

}  // namespace

std::string count_text(std::size_t count) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
    return digits;
}

std::string count_text(std::size_t count, std::string_view noun) {
    return count_text(count, noun, std::string(noun) + "s");
}

std::string count_text(std::size_t count, std::string_view one, std::string_view several) {
    return fmt::format("{} {}", count_text(count), count == 1 ? one : several);
}

std::string part_text(std::size_t part, std::size_t all) { return count_text(part) + " of " + count_text(all); }

std::string range_text(std::size_t low, std::size_t high) {
    return low == high ? count_text(low) : count_text(low) + " to " + count_text(high);
}

std::string average_text(double average) {
    return average < 9.95 ? rounded_figure(average) : count_text(std::llround(average));
}

std::string bytes_text(std::size_t bytes) {
    if (bytes < 1000) return fmt::format("{} B", bytes);
    const double kilobytes = static_cast<double>(bytes) / 1024;
    if (kilobytes < 999.5) return rounded_figure(kilobytes) + " kB";
    return rounded_figure(kilobytes / 1024) + " MB";
}

std::string time_text(double milliseconds) {
    if (milliseconds < 0.9995) return rounded_figure(milliseconds * 1000) + " µs";
    return milliseconds < 999.5 ? rounded_figure(milliseconds) + " ms" : rounded_figure(milliseconds / 1000) + " s";
}

std::string percent_text(double share) {
    const double percent = share * 100;
    if (percent == 0) return "0%";
    if (percent < 0.01) return "<0.01%";
    return fmt::format("{:.{}f}%", percent, percent < 0.995 ? 2 : percent < 99.95 ? 1 : 0);
}

std::string point_text(glm::dvec3 point, double scale) {
    const int decimals = scale > 0 ? std::clamp(3 - static_cast<int>(std::floor(std::log10(scale))), 0, 12) : 3;
    const auto tidy = [&](double value) { return std::abs(value) < 0.5 * std::pow(10.0, -decimals) ? 0 : value; };
    return fmt::format("{1:.{0}f}, {2:.{0}f}, {3:.{0}f}", decimals, tidy(point.x), tidy(point.y), tidy(point.z));
}

}  // namespace cleave
