// The file is split into blocks of whole lines, which are read and parsed in parallel and merged in file order as they
// finish, so the whole text is never in memory. The block boundaries do not depend on the number of threads.
#include "cleave/import/obj/geometry.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <limits>
#include <map>
#include <mutex>

#include "cleave/import/common/limits.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/large_memory.hpp"
#include "cleave/support/parallel.hpp"
#include "cleave/text/encoding.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/scanner.hpp"

namespace cleave {
namespace {

constexpr std::size_t kObjBlockBytes = 128 << 10;
constexpr std::size_t kFirstProbeBytes = 256;

// Returns the start of a line after `offset` that is not a continuation line, or else the end of the input.
std::size_t next_statement(const ByteSource& input, std::size_t offset) {
    ByteSource::Buffer buffer;
    for (std::size_t size = kFirstProbeBytes; offset < input.size() && size < input.size() - offset; size *= 2) {
        const std::string_view probe = input.part(offset, size, buffer);
        char last = '\\';  // the last non-blank character; assume the worst about the unseen ones
        for (std::size_t i = 0; i + 1 < probe.size(); ++i) {
            if (is_line_end(probe[i]) && !is_line_end(probe[i + 1]) && last != '\\') return offset + i + 1;
            if (static_cast<unsigned char>(probe[i]) > ' ') last = probe[i];
        }
    }
    return input.size();
}

// Turns the indices that are relative to the block (see kRelativeIndexBase) into absolute ones, and returns the highest
// index. One that points before the start of the file wraps around, and so is out of range.
std::uint32_t resolve_relative_indices(std::vector<glm::uvec3>& triangles, std::size_t before) {
    std::uint32_t highest = 0;
    for (glm::uvec3& triangle : triangles) {
        for (int corner = 0; corner < 3; ++corner) {
            std::uint32_t& index = triangle[corner];
            if (index > kMaxObjIndex && index != kAbsentIndex)
                index = std::min(index - kRelativeIndexBase + static_cast<std::uint32_t>(before), kMaxObjIndex);
            highest = std::max(highest, index);
        }
    }
    return highest;
}

class ObjBlockMerger {
public:
    ObjBlockMerger(const ByteSource& input, const ModelSource& source, std::vector<ObjLabel>& labels)
        : input_(input), source_(source), labels_(labels) {
        for (std::size_t at = 0; at < input.size(); at = ranges_.back().end)
            ranges_.push_back({at, next_statement(input, at + kObjBlockBytes)});
    }

    RawModel read() && {
        std::atomic<std::size_t> next = 0;
        parallel_for(ranges_.size(), [&](std::size_t) {
            if (!failed_) read_block(next++);
        });
        if (failed_) throw_parse_error(ranges_[merged_], std::numeric_limits<std::size_t>::max());
        for (const BlockRange& range : ranges_) {
            if (range.positions_needed > raw_.positions.size()) throw_parse_error(range, raw_.positions.size());
        }
        if (first_unknown_) {
            ByteSource::Buffer buffer;
            const std::string_view text = input_.part(0, *first_unknown_ + kFirstProbeBytes, buffer);
            Scanner scanner(text, text.substr(*first_unknown_));
            raw_.warnings.push_back(
                scanner.at_line("ignored the unknown statement " + in_quotes(scanner.field()) + ", and any others"));
        }
        if (truncated_) raw_.warnings.emplace_back("is cut short inside its last line; what comes before was read");
        return std::move(raw_);
    }

private:
    struct BlockRange {
        std::size_t begin;
        std::size_t end;
        std::size_t positions_before = 0;
        std::size_t positions_needed = 0;
    };

    std::string_view lines_of(const BlockRange& range, std::string_view bytes) const {
        return range.end == input_.size() ? without_padding(bytes) : bytes;
    }

    void read_block(std::size_t number) {
        const BlockRange& range = ranges_[number];
        ByteSource::Buffer buffer;
        const std::string_view lines = lines_of(range, input_.part(range.begin, range.end - range.begin, buffer));
        std::optional<ObjBlock> block;
        try {
            block = parse_obj_block(lines, lines, std::nullopt);
        } catch (const Error&) {
            failed_ = true;
            return;
        }
        const std::lock_guard lock(mutex_);
        pending_.emplace(number, std::move(*block));
        while (auto ready = pending_.extract(merged_)) {
            append(ready.mapped(), ranges_[merged_]);
            source_.progress.report(++merged_, ranges_.size());
        }
    }

    // Parses the block again, now with the text before it and the vertex counts, to throw an error with the right line
    // number.
    [[noreturn]] void throw_parse_error(const BlockRange& range, std::size_t positions) {
        ByteSource::Buffer buffer;
        const std::string_view text = input_.part(0, range.end, buffer);
        const std::string_view lines = lines_of(range, text.substr(range.begin));
        const std::size_t before = failed_ ? raw_.positions.size() : range.positions_before;
        parse_obj_block(text.substr(0, range.begin + lines.size()), lines, ObjVertexCounts{before, positions});
        throw Error("changed while it was being read");
    }

    void append(ObjBlock& block, BlockRange& range) {
        assert(&range == &ranges_[merged_]);
        RawModel& part = block.raw;
        const std::size_t positions = raw_.positions.size();
        const auto triangles = static_cast<std::uint32_t>(raw_.triangles.size());
        enforce_limit(triangles + part.triangles.size(), kMaxModelTriangles, "triangles");
        enforce_limit(std::max({positions + part.positions.size(), raw_.uvs.values.size(), raw_.normals.values.size()}),
                      kMaxModelVertices, "vertices");
        if (block.has_relative_indices) {
            block.highest_index = resolve_relative_indices(part.triangles, positions);
            resolve_relative_indices(part.uvs.corners, raw_.uvs.values.size());
            resolve_relative_indices(part.normals.corners, raw_.normals.values.size());
        }
        range.positions_before = positions;
        range.positions_needed = part.triangles.empty() ? 0 : std::size_t{block.highest_index} + 1;

        // Capacity is reserved as if the rest of the file were like this block. Pages that are never touched cost no
        // memory.
        const auto append_at = [&](auto& whole, const auto& values, std::size_t at, auto padding) {
            if (values.empty()) return;
            if (const std::size_t end = at + values.size(); end > whole.capacity()) {
                const std::size_t likely = end + values.size() * (ranges_.size() - merged_ - 1) * 5 / 4;
                reserve_large(whole, std::max(std::min(likely, kMaxModelTriangles), std::max(end, whole.size() * 2)));
            }
            assert(whole.size() <= at);
            whole.resize(at, padding);
            whole.insert(whole.end(), values.begin(), values.end());
        };
        append_at(raw_.positions, part.positions, positions, glm::dvec3());
        append_at(raw_.colours.values, part.colours.values, positions, kNoColour);
        append_at(raw_.triangles, part.triangles, triangles, glm::uvec3());
        const auto append_attribute = [&](auto& whole, const auto& attribute, auto padding) {
            append_at(whole.values, attribute.values, whole.values.size(), padding);
            append_at(whole.corners, attribute.corners, triangles, glm::uvec3(kAbsentIndex));
        };
        append_attribute(raw_.uvs, part.uvs, glm::vec2());
        append_attribute(raw_.normals, part.normals, glm::vec3());

        for (const Fan& fan : part.fans) raw_.fans.push_back({triangles + fan.first, fan.count});
        for (ObjLabel& label : block.labels)
            labels_.push_back({label.kind, std::move(label.name), triangles + label.first});
        raw_.lines_and_points += part.lines_and_points;
        raw_.curved_surfaces += part.curved_surfaces;
        if (!first_unknown_ && block.first_unknown) first_unknown_ = range.begin + *block.first_unknown;
        truncated_ = block.truncated;
    }

    const ByteSource& input_;
    const ModelSource& source_;
    std::vector<ObjLabel>& labels_;
    std::vector<BlockRange> ranges_;
    std::atomic<bool> failed_ = false;  // merging stops at the first block that failed

    std::mutex mutex_;  // guards all below
    std::map<std::size_t, ObjBlock> pending_;
    std::size_t merged_ = 0;
    RawModel raw_;
    std::optional<std::size_t> first_unknown_;
    bool truncated_ = false;
};

}  // namespace

RawModel read_obj_geometry(const ModelSource& source, std::vector<ObjLabel>& labels) {
    ByteSource::Buffer buffer;
    if (!is_utf16(source.input.part(0, kFirstProbeBytes, buffer)))
        return ObjBlockMerger(source.input, source, labels).read();
    const DecodedText text(source.input.all());
    const ByteSource converted = ByteSource::of_memory(text.view());
    return ObjBlockMerger(converted, source, labels).read();
}

}  // namespace cleave
