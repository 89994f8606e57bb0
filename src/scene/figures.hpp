// Numbers as people read them.
#pragma once

#include <cstddef>
#include <glm/vec3.hpp>
#include <string>
#include <string_view>

namespace cleave {

std::string count_text(std::size_t count);                         // 29,174
std::string count_text(std::size_t count, std::string_view noun);  // 1 node; 692 nodes
std::string bytes_text(std::size_t bytes);                         // 210 kB
std::string time_text(double milliseconds);                        // 45 µs; 3.2 ms; 1.4 s
std::string percent_text(double share);                            // never 0% unless it is
// With digits enough to tell apart what differs by a thousandth of `scale`.
std::string point_text(glm::dvec3 point, double scale);

}  // namespace cleave
