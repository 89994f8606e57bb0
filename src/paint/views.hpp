// Chooses the cameras from which a draw order is judged.
#pragma once

#include "paint/judge.hpp"

namespace cleave {

// Calls work(i) for each of `count` views, in parallel. Each view in flight holds a draw list and projected vertices,
// so a large mesh gets only a few at a time.
void for_each_view(const Mesh& mesh, std::size_t count, const std::function<void(std::size_t)>& work);

// Returns cameras that frame the mesh from evenly spread directions, with the projection and up vector of `like`. Each
// seed gives other directions.
std::vector<Camera> views_around(const Mesh& mesh, const Camera& like, std::uint32_t count, std::uint64_t seed = 0);

// Returns the camera with the most wrong pixels, or nothing if none has any. With `blended`, it counts wrong_blend
// pixels instead of wrong_front. The pictures are small, so that hundreds can be judged quickly.
std::optional<Camera> worst_view_among(const Mesh& mesh, const Sorter& sort, std::span<const Camera> cameras,
                                       const JudgeSettings& judging, bool blended, Progress* progress = nullptr);

// Searches about 200 views around and inside the mesh, and returns the one with the most wrong pixels. Outside views
// are preferred if `like` is outside. If none of them has an error, it returns `like` if that has one, and otherwise
// nothing.
std::optional<Camera> find_worst_view(const Mesh& mesh, const Sorter& sort, const Camera& like,
                                      const JudgeSettings& judging, bool blended, Progress* progress = nullptr);

}  // namespace cleave
