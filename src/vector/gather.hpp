#pragma once

#include <iterator>
#include <vector>

#include "cleave/support/parallel.hpp"
#include "cleave/support/progress_counter.hpp"

namespace cleave::vectors {

// Calls work(i, results) in parallel for each i below count. Returns all that the calls appended, in the order of i.
template <class Result>
std::vector<Result> gather(std::size_t count, Progress& progress, const auto& work) {
    constexpr std::size_t kChunk = 256;
    std::vector<std::vector<Result>> chunks((count + kChunk - 1) / kChunk);
    ProgressCounter counter(progress, static_cast<double>(count));
    parallel_chunks(count, kChunk, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) work(static_cast<std::uint32_t>(i), chunks[begin / kChunk]);
        counter.add(static_cast<double>(end - begin));
    });
    std::size_t total = 0;
    for (const std::vector<Result>& chunk : chunks) total += chunk.size();
    std::vector<Result> results;
    results.reserve(total);
    for (std::vector<Result>& chunk : chunks) {
        results.insert(results.end(), std::make_move_iterator(chunk.begin()), std::make_move_iterator(chunk.end()));
        chunk = std::vector<Result>();
    }
    return results;
}

}  // namespace cleave::vectors
