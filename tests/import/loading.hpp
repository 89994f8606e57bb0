// What the tests of the readers share.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "cleave/import/from_memory.hpp"
#include "cleave/support/error.hpp"
#include "validate.hpp"

namespace cleave::testing {

using Files = std::map<std::string, std::string, std::less<>>;

inline LoadedModel read_valid(std::string_view name, std::string_view bytes, const Files& beside = {}) {
    LoadedModel model = read_model(name, bytes, [&](std::string_view wanted) {
        const auto file = beside.find(wanted);
        return file != beside.end() ? std::optional(file->second) : std::nullopt;
    });
    EXPECT_EQ(broken_invariant(model), "");
    return model;
}

inline std::string error_of(const auto& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

inline std::string refusal(std::string_view name, std::string_view bytes) {
    return error_of([&] { read_model(name, bytes); });
}

inline ::testing::AssertionResult says(const std::string& message, std::string_view words) {
    if (message.find(words) != std::string::npos) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << '"' << message << "\" lacks \"" << words << '"';
}

inline ::testing::AssertionResult warns_once(const LoadedModel& model, std::string_view words) {
    if (model.warnings.size() == 1) return says(model.warnings[0], words);
    return ::testing::AssertionFailure() << ::testing::PrintToString(model.warnings);
}

// Where the file system ignores case, a file keeps the spelling that the model gave it.
inline bool are_same_files(const std::vector<std::filesystem::path>& a, const std::vector<std::filesystem::path>& b) {
    return std::ranges::equal(a, b, [](const auto& x, const auto& y) { return std::filesystem::equivalent(x, y); });
}

// x, y and z of every corner of every triangle, in the file's coordinates.
inline std::vector<double> coordinates(const LoadedModel& model) {
    std::vector<double> all;
    for (const glm::uvec3& triangle : model.mesh.triangles) {
        for (int i = 0; i < 9; ++i)
            all.push_back(model.mesh.origin[i % 3] + model.mesh.positions[triangle[i / 3]][i % 3]);
    }
    return all;
}

// Whether coordinates(model) are these, to within the rounding of a few transforms in floats.
inline ::testing::AssertionResult lies_at(const LoadedModel& model, const std::vector<double>& expected) {
    const std::vector<double> found = coordinates(model);
    if (std::ranges::equal(found, expected, [](double a, double b) { return std::abs(a - b) < 1e-5; }))
        return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "it lies at " << ::testing::PrintToString(found);
}

inline std::string replaced(std::string text, std::string_view old, std::string_view with) {
    EXPECT_TRUE(says(text, old));
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += with.size())
        text.replace(at, old.size(), with);
    return text;
}

template <class Number>
std::string bytes_of(std::initializer_list<Number> numbers, std::endian order = std::endian::little) {
    std::string bytes;
    for (const Number& number : numbers) {
        bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
        if (order != std::endian::native) std::reverse(bytes.end() - sizeof number, bytes.end());
    }
    return bytes;
}

// Enough of a PNG to pass for one.
inline std::string png_start(std::uint32_t width, std::uint32_t height) {
    std::string bytes = "\x89PNG\r\n\x1A\n";
    bytes += bytes_of<std::uint32_t>({13, 0x49484452, width, height}, std::endian::big);
    return bytes;
}

inline const std::string kThreeVertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

}  // namespace cleave::testing
