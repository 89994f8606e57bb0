// Blocks of lines are read and parsed in parallel, and joined in order as they come, so the whole text is never in
// memory. Where the blocks start depends on the text alone.
#include "cleave/import/obj_geometry.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <map>
#include <mutex>

#include "cleave/import/encoding.hpp"
#include "cleave/import/limits.hpp"
#include "cleave/import/scanner.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/large_memory.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

constexpr std::size_t kObjBlockBytes = 128 << 10;
constexpr std::size_t kFirstProbeBytes = 256;

// The start of a line after `offset` that continues no other, or the end.
std::size_t next_statement(const ByteSource& input, std::size_t offset) {
    ByteSource::Buffer buffer;
    for (std::size_t size = kFirstProbeBytes; offset < input.size() && size < input.size() - offset; size *= 2) {
        const std::string_view probe = input.part(offset, size, buffer);
        char last = '\\';  // of the line so far; we cannot see what came before
        for (std::size_t i = 0; i + 1 < probe.size(); ++i) {
            if (is_line_end(probe[i]) && !is_line_end(probe[i + 1]) && last != '\\') return offset + i + 1;
            if (static_cast<unsigned char>(probe[i]) > ' ') last = probe[i];
        }
    }
    return input.size();
}

// Replaces what counts from kBlockStart. An index before the start of the file wraps around, beyond any count.
std::uint32_t resolve_backward(std::vector<glm::uvec3>& triangles, std::size_t before) {
    std::uint32_t highest = 0;
    for (glm::uvec3& triangle : triangles) {
        for (int corner = 0; corner < 3; ++corner) {
            std::uint32_t& index = triangle[corner];
            if (index > kFarthestIndex && index != kAbsentIndex)
                index = std::min(index - kBlockStart + static_cast<std::uint32_t>(before), kFarthestIndex);
            highest = std::max(highest, index);
        }
    }
    return highest;
}

class ObjJoiner {
public:
    ObjJoiner(const ByteSource& input, const ModelSource& source, std::vector<ObjLabel>& labels)
        : input_(input), source_(source), labels_(labels) {
        for (std::size_t at = 0; at < input.size(); at = spans_.back().end)
            spans_.push_back({at, next_statement(input, at + kObjBlockBytes)});
    }

    RawModel read() && {
        std::atomic<std::size_t> next = 0;
        parallel_for(spans_.size(), [&](std::size_t) {
            if (!failed_) read_block(next++);
        });
        if (failed_) explain_failure(spans_[joined_], std::numeric_limits<std::size_t>::max());
        for (const Span& span : spans_) {
            if (span.positions_needed > raw_.positions.size()) explain_failure(span, raw_.positions.size());
        }
        if (first_unknown_) {
            ByteSource::Buffer buffer;
            const std::string_view text = input_.part(0, *first_unknown_ + kFirstProbeBytes, buffer);
            Scanner scanner(text, text.substr(*first_unknown_));
            raw_.warnings.push_back(
                scanner.at_line("ignored the unknown statement " + in_quotes(scanner.field()) + ", and any others"));
        }
        if (cut_short_) raw_.warnings.emplace_back("is cut short inside its last line; what comes before was read");
        return std::move(raw_);
    }

private:
    struct Span {
        std::size_t begin;
        std::size_t end;
        std::size_t positions_before = 0;
        std::size_t positions_needed = 0;
    };

    std::string_view lines_of(const Span& span, std::string_view bytes) const {
        return span.end == input_.size() ? without_padding(bytes) : bytes;
    }

    void read_block(std::size_t number) {
        const Span& span = spans_[number];
        ByteSource::Buffer buffer;
        const std::string_view lines = lines_of(span, input_.part(span.begin, span.end - span.begin, buffer));
        std::optional<ObjBlock> block;
        try {
            block = parse_obj_block(lines, lines, std::nullopt);
        } catch (const Error&) {
            failed_ = true;
            return;
        }
        const std::lock_guard lock(mutex_);
        waiting_.emplace(number, std::move(*block));
        while (auto ready = waiting_.extract(joined_)) {
            append(ready.mapped(), spans_[joined_]);
            source_.report(++joined_, spans_.size());
        }
    }

    // Parses the block again with all the text before it, so that the error has the right line.
    [[noreturn]] void explain_failure(const Span& span, std::size_t positions) {
        ByteSource::Buffer buffer;
        const std::string_view text = input_.part(0, span.end, buffer);
        const std::string_view lines = lines_of(span, text.substr(span.begin));
        const std::size_t before = failed_ ? raw_.positions.size() : span.positions_before;
        parse_obj_block(text.substr(0, span.begin + lines.size()), lines, ObjNumbering{before, positions});
        throw Error("changed while it was being read");
    }

    void append(ObjBlock& block, Span& span) {
        RawModel& part = block.raw;
        const std::size_t positions = raw_.positions.size();
        const auto triangles = static_cast<std::uint32_t>(raw_.triangles.size());
        enforce_limit(triangles + part.triangles.size(), kMaxModelTriangles, "triangles");
        enforce_limit(std::max({positions + part.positions.size(), raw_.uvs.values.size(), raw_.normals.values.size()}),
                      kMaxModelVertices, "vertices");
        if (block.counts_backwards) {
            block.highest_index = resolve_backward(part.triangles, positions);
            resolve_backward(part.uvs.corners, raw_.uvs.values.size());
            resolve_backward(part.normals.corners, raw_.normals.values.size());
        }
        span.positions_before = positions;
        span.positions_needed = part.triangles.empty() ? 0 : std::size_t{block.highest_index} + 1;

        // Room is taken as if the rest of the file were like this block. What is never touched costs nothing.
        const auto put = [&](auto& whole, const auto& values, std::size_t at, auto gap) {
            if (values.empty()) return;
            if (const std::size_t end = at + values.size(); end > whole.capacity()) {
                const std::size_t likely = end + values.size() * (spans_.size() - joined_ - 1) * 5 / 4;
                reserve_large(whole, std::max(std::min(likely, kMaxModelTriangles), std::max(end, whole.size() * 2)));
            }
            whole.resize(at, gap);
            whole.insert(whole.end(), values.begin(), values.end());
        };
        put(raw_.positions, part.positions, positions, glm::dvec3());
        put(raw_.colours.values, part.colours.values, positions, kNoColour);
        put(raw_.triangles, part.triangles, triangles, glm::uvec3());
        const auto put_attribute = [&](auto& whole, const auto& attribute, auto gap) {
            put(whole.values, attribute.values, whole.values.size(), gap);
            put(whole.corners, attribute.corners, triangles, glm::uvec3(kAbsentIndex));
        };
        put_attribute(raw_.uvs, part.uvs, glm::vec2());
        put_attribute(raw_.normals, part.normals, glm::vec3());

        for (const Fan& fan : part.fans) raw_.fans.push_back({triangles + fan.first, fan.count});
        for (ObjLabel& label : block.labels)
            labels_.push_back({label.kind, std::move(label.name), triangles + label.first});
        raw_.lines_and_points += part.lines_and_points;
        raw_.curved_surfaces += part.curved_surfaces;
        if (!first_unknown_ && block.first_unknown) first_unknown_ = span.begin + *block.first_unknown;
        cut_short_ = block.cut_short;
    }

    const ByteSource& input_;
    const ModelSource& source_;
    std::vector<ObjLabel>& labels_;
    std::vector<Span> spans_;
    std::atomic<bool> failed_ = false;  // then joining stops at the first block that did

    std::mutex mutex_;  // guards all below
    std::map<std::size_t, ObjBlock> waiting_;
    std::size_t joined_ = 0;
    RawModel raw_;
    std::optional<std::size_t> first_unknown_;
    bool cut_short_ = false;
};

}  // namespace

RawModel read_obj_geometry(const ModelSource& source, std::vector<ObjLabel>& labels) {
    ByteSource::Buffer buffer;
    if (!is_utf16(source.input.part(0, kFirstProbeBytes, buffer)))
        return ObjJoiner(source.input, source, labels).read();
    const DecodedText text(source.input.all());
    const ByteSource converted = ByteSource::of_memory(text.view());
    return ObjJoiner(converted, source, labels).read();
}

}  // namespace cleave
