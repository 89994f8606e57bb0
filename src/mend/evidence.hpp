#pragma once

#include "mend/fragments.hpp"

namespace cleave {

// What one fragment asks of its patch's key, while all other patches keep theirs.
struct Demand {
    const Fragment* rival;  // the surface that it must be painted after, or else before
    double limit;           // the key at which the two change places
    bool in_front;          // if so, its key must be below the limit, and otherwise at or above it
    bool decides;           // false if the pixel is wrong whatever this patch does

    bool is_met(double key) const { return (key < limit) == in_front; }
};

// The sampled fragments, kept up to date as the patchwork is edited.
class Evidence {
public:
    // The patchwork must be uncut, and must outlive this.
    Evidence(const Patchwork& work, const Sort& sort, SampledViews sampled);

    const Patchwork& work() const { return *work_; }
    const Sort& sort() const { return sort_; }
    const SortKeys& keys(const Fragment& fragment) const { return sampled_.views[fragment.view]; }
    const Fragment& operator[](std::uint32_t index) const { return sampled_.fragments[index]; }
    std::span<const std::uint32_t> fragments_of(PatchId patch) const { return by_patch_[patch]; }

    // Returns nothing if no key could change the pixel.
    std::optional<Demand> demand(std::uint32_t index) const;

    // Returns, for each PatchId, the number of wrong pixels in which it is the nearest surface or the last painted.
    std::vector<std::uint32_t> blame() const;

    // Hands the fragments to the new patches. Call it right after the patchwork has applied the edit.
    void follow(const Edit& edit);

private:
    bool painted_after(const Fragment& a, const Fragment& b) const;
    // Returns the one that is painted last, leaving `except` out, or null if there is no other.
    const Fragment* last_of(const Fragment* begin, const Fragment* end, const Fragment* except = nullptr) const;

    const Patchwork* work_;
    Sort sort_;
    SampledViews sampled_;
    std::vector<std::vector<std::uint32_t>> by_patch_;
    std::vector<std::uint32_t> pixels_;  // the first fragment of each
};

}  // namespace cleave
