#include "cli/query_flags.hpp"

namespace cleave {

Placement checked_placement(const Request& request) {
    if (!request.rays.empty() && !request.spheres.empty()) throw UsageError("give --rays or --spheres, not both");
    if (!request.spheres.empty() && request.radius > 0)
        throw UsageError("--radius is for --rays; a sphere has its own");
    if (request.transform.empty()) return {};

    const Value numbers = parse_numbers(request.transform);
    if (numbers.size() != 16) throw UsageError("--transform takes 16 finite numbers, row by row, with commas between");
    glm::dmat4 matrix(1);
    for (int i = 0; i < 16; ++i) matrix[i % 4][i / 4] = numbers[i];
    try {
        return Placement::from_matrix(matrix);
    } catch (const Error& error) {
        throw UsageError(std::string("--transform: ") + error.what());
    }
}

}  // namespace cleave
