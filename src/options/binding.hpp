// Converts each type of field to a Value and back.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <type_traits>

#include "options/setting.hpp"

namespace cleave {

template <class T>
struct Binding {
    static constexpr Form kForm = std::is_same_v<T, bool>       ? Form::toggle
                                  : std::is_enum_v<T>           ? Form::choice
                                  : std::is_floating_point_v<T> ? Form::number
                                                                : Form::integer;
    static Value get(T field) { return {static_cast<double>(field)}; }
    static T from(const Value& value) {
        if constexpr (std::is_enum_v<T>) {
            return static_cast<T>(static_cast<int>(value[0]));
        } else {
            return static_cast<T>(value[0]);
        }
    }
};

template <>
struct Binding<glm::dvec3> {
    static constexpr Form kForm = Form::point;
    static Value get(glm::dvec3 field) { return {field.x, field.y, field.z}; }
    static glm::dvec3 from(const Value& value) { return {value[0], value[1], value[2]}; }
};

template <>
struct Binding<glm::ivec2> {
    static constexpr Form kForm = Form::range;
    static Value get(glm::dvec2 field) { return {field.x, field.y}; }
    static glm::ivec2 from(const Value& value) { return glm::dvec2(value[0], value[1]); }
};

template <>
struct Binding<std::vector<std::uint32_t>> {
    static constexpr Form kForm = Form::list;
    static Value get(const std::vector<std::uint32_t>& field) { return {field.begin(), field.end()}; }
    static std::vector<std::uint32_t> from(const Value& value) { return {value.begin(), value.end()}; }
};

template <>
struct Binding<std::string> {
    static constexpr Form kForm = Form::text;
    static Value get(const std::string& field) { return value_of_text(field); }
    static std::string from(const Value& value) { return text_of_value(value); }
};

template <class T>
struct Binding<std::optional<T>> {
    static constexpr Form kForm = Binding<T>::kForm;
    static Value get(const std::optional<T>& field) { return field ? Binding<T>::get(*field) : Value{}; }
    static std::optional<T> from(const Value& value) {
        return value.empty() ? std::nullopt : std::optional(Binding<T>::from(value));
    }
};

}  // namespace cleave
