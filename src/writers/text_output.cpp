#include "writers/text_output.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <vector>

#include "cleave/support/parallel.hpp"

namespace cleave {

TextBuffer& TextBuffer::operator<<(std::uint32_t number) {
    const fmt::format_int digits(number);
    return *this << std::string_view(digits.data(), digits.size());
}

// Adding 0 turns -0 into 0.
TextBuffer& TextBuffer::operator<<(float number) {
    fmt::format_to(fmt::appender(buffer_), FMT_COMPILE("{}"), number + 0.0F);
    return *this;
}

TextBuffer& TextBuffer::operator<<(double number) {
    fmt::format_to(fmt::appender(buffer_), FMT_COMPILE("{}"), number + 0.0);
    return *this;
}

TextBuffer& TextBuffer::point(glm::dvec3 origin, glm::vec3 position, std::string_view separator) {
    if (origin == glm::dvec3(0)) return join(position, separator);
    return join(origin + glm::dvec3(position), separator);
}

TextBuffer& TextBuffer::plane(glm::dvec3 origin, const Plane& plane, std::string_view separator) {
    if (origin == glm::dvec3(0)) return join(plane.normal, separator) << separator << plane.offset;
    // The normal's rounding would be multiplied by the whole distance to the origin, so it keeps every digit.
    const glm::dvec3 normal(plane.normal);
    return join(normal, separator) << separator << plane.offset - glm::dot(normal, origin);
}

void write_rows(OutputFile& file, std::size_t count, std::string_view separator, const RowWriter& row) {
    constexpr std::size_t kRowsPerTask = 2048;
    constexpr std::size_t kTasksAtOnce = 32;
    for (std::size_t first = 0; first < count; first += kRowsPerTask * kTasksAtOnce) {
        std::vector<TextBuffer> parts(kTasksAtOnce);
        const auto format_part = [&](std::size_t begin, std::size_t end) {
            TextBuffer& text = parts[begin / kRowsPerTask];
            for (std::size_t i = first + begin; i < first + end; ++i) {
                if (i > 0) text << separator;
                row(text, static_cast<std::uint32_t>(i));
            }
        };
        parallel_chunks(std::min(count - first, kRowsPerTask * kTasksAtOnce), kRowsPerTask, format_part);
        for (const TextBuffer& part : parts) file.write(part.view());
    }
}

}  // namespace cleave
