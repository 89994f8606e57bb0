// Helpers shared by the writers of text formats.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <glm/vec3.hpp>
#include <string_view>

#include "cleave/geometry/shapes.hpp"
#include "writers/output_file.hpp"

namespace cleave {

// Builds up text. Numbers are written with the fewest digits that round-trip, whatever the locale.
class TextBuffer {
public:
    TextBuffer& operator<<(std::string_view text) {
        buffer_.append(text.data(), text.data() + text.size());
        return *this;
    }
    TextBuffer& operator<<(char letter) {
        buffer_.push_back(letter);
        return *this;
    }
    TextBuffer& operator<<(std::uint32_t number);
    TextBuffer& operator<<(float number);
    TextBuffer& operator<<(double number);

    // Appends the components, with `separator` between them.
    template <glm::length_t Length, typename Number>
    TextBuffer& join(const glm::vec<Length, Number>& numbers, std::string_view separator) {
        for (glm::length_t i = 0; i < Length; ++i) *this << (i > 0 ? separator : "") << numbers[i];
        return *this;
    }

    // Appends a point that is relative to `origin`, in the model file's coordinates.
    TextBuffer& point(glm::dvec3 origin, glm::vec3 position, std::string_view separator);
    // Appends a plane that is relative to `origin`, as a, b, c and d in the model file's coordinates.
    TextBuffer& plane(glm::dvec3 origin, const Plane& plane, std::string_view separator);

    std::string_view view() const { return {buffer_.data(), buffer_.size()}; }

private:
    fmt::memory_buffer buffer_;
};

// Adds one row of a table to the text.
using RowWriter = std::function<void(TextBuffer&, std::uint32_t)>;

// Writes rows 0 to count - 1 with `separator` between them. They are formatted on all cores, a few megabytes at a time.
void write_rows(OutputFile& file, std::size_t count, std::string_view separator, const RowWriter& row);

}  // namespace cleave
