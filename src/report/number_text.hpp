// Formats numbers for people to read.
#pragma once

#include <cstddef>
#include <glm/vec3.hpp>
#include <string>
#include <string_view>

namespace cleave {

std::string count_text(std::size_t count);                         // 29,174
std::string count_text(std::size_t count, std::string_view noun);  // 1 node; 692 nodes
std::string count_text(std::size_t count, std::string_view one, std::string_view several);
std::string part_text(std::size_t part, std::size_t all);   // 12 of 7,080
std::string range_text(std::size_t low, std::size_t high);  // 3; 8 to 15
std::string average_text(double average);                   // 4.2; 1,318
std::string bytes_text(std::size_t bytes);                  // 210 kB
std::string time_text(double milliseconds);                 // 45 µs; 3.2 ms; 1.4 s
std::string percent_text(double share);                     // prints 0% only for exactly zero
// Prints enough decimals to show a difference of one thousandth of `scale`.
std::string point_text(glm::dvec3 point, double scale);

}  // namespace cleave
