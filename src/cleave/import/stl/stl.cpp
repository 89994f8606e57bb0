#include "cleave/import/stl/stl.hpp"

#include <fmt/format.h>

#include <array>

#include "cleave/file/binary.hpp"
#include "cleave/import/common/limits.hpp"
#include "cleave/import/stl/binary_layout.hpp"
#include "cleave/support/deduplicator.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/large_memory.hpp"
#include "cleave/text/ascii.hpp"
#include "cleave/text/encoding.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/scanner.hpp"

namespace cleave {
namespace {

// Enough of a file to tell binary from text.
constexpr std::size_t kStlPrefixBytes = 4096;

// Many binary files also start with "solid", so that keyword does not identify ASCII STL.
bool holds_binary_data(std::string_view bytes) { return looks_binary(DecodedText(bytes).view()); }

std::size_t facets_to_read(std::string_view prefix, std::size_t file_size, RawModel& raw) {
    if (file_size < kStlHeaderBytes) throw Error("is cut short inside its header");
    const std::size_t declared = declared_stl_facets(prefix);
    const std::size_t present = (file_size - kStlHeaderBytes) / kStlFacetBytes;
    if (declared > present)
        throw Error(
            fmt::format("is cut short: its header promises {} triangles, but it has room for {}", declared, present));
    if (declared == present) return declared;
    // Exporters that write to a stream cannot seek back to fill in the count.
    if (declared == 0 && (file_size - kStlHeaderBytes) % kStlFacetBytes == 0) {
        raw.warnings.push_back(fmt::format("its header counts no triangles, but {} follow it and were read", present));
        return present;
    }
    raw.warnings.push_back(fmt::format("ignored {} bytes after the {} triangles that its header counts",
                                       file_size - kStlHeaderBytes - declared * kStlFacetBytes, declared));
    return declared;
}

void read_binary_stl(const ModelSource& source, std::string_view prefix, RawModel& raw) {
    const std::size_t count = facets_to_read(prefix, source.input.size(), raw);
    enforce_limit(count, kMaxModelTriangles, "triangles");
    const std::string_view bytes = source.input.all();
    resize_large(raw.triangles, count);
    Deduplicator<glm::vec3> positions;
    positions.reserve(count / 2);  // a closed surface has about half as many vertices as triangles
    for (std::size_t facet = 0; facet < count; ++facet) {
        source.report_periodically(facet, (count - facet) * kStlFacetBytes);
        const char* at = &bytes[kStlHeaderBytes + facet * kStlFacetBytes] + sizeof(glm::vec3);  // past the normal
        for (int corner = 0; corner < 3; ++corner) {
            glm::vec3 position;
            for (int axis = 0; axis < 3; ++axis, at += sizeof(float)) position[axis] = load_unaligned<float>(at);
            raw.triangles[facet][corner] = positions.index_of(position + 0.0F);  // adding 0 turns -0 into 0
        }
    }
    raw.positions.assign(positions.keys().begin(), positions.keys().end());
}

class AsciiStlReader {
public:
    AsciiStlReader(std::string_view text, RawModel& raw) : scanner_(text), raw_(raw) {}

    void read(const ModelSource& source) && {
        for (std::size_t step = 0; scanner_.find_word(); ++step) {
            source.report_periodically(step, scanner_.remaining());
            parse_word(scanner_.field());
        }
        if (in_facet_) scanner_.fail("the file is cut short inside a facet");
        if (in_solid_ && raw_.triangles.empty()) throw Error("is cut short before its first facet");
        if (in_solid_) raw_.warnings.emplace_back("has no \"endsolid\" at its end, so it may be cut short");
        raw_.positions = std::move(positions_).take_keys();
    }

private:
    void parse_word(std::string_view word) {
        const auto is = [word](std::string_view keyword) { return is_keyword(word, keyword); };
        if (is("vertex")) {
            parse_vertex();
        } else if (is("facet")) {
            end_facet();
            in_facet_ = true;
        } else if (is("normal")) {
            // The normal is not used, so its numbers are skipped without being parsed.
            for (int i = 0; i < 3; ++i) {
                if (Scanner ahead = scanner_; !is_keyword(ahead.field(), "outer")) scanner_ = ahead;
            }
        } else if (is("endloop") || is("endfacet")) {
            end_facet();
        } else if (is("solid")) {
            end_facet();
            raw_.start_run(static_cast<std::uint32_t>(raw_.objects.size()), 0);
            raw_.objects.emplace_back(scanner_.name());
            in_solid_ = true;
        } else if (is("endsolid") || (is("end") && is_keyword(scanner_.word(), "solid"))) {
            end_facet();
            in_solid_ = false;
            scanner_.skip_line();
        } else if (is("color")) {
            scanner_.skip_line();
        } else if (!word.empty() && !is("outer") && !is("loop") && !is("end")) {
            skip_unknown(word);
        }
    }

    void skip_unknown(std::string_view word) {
        if (scanner_.remaining() == 0) scanner_.fail("the file is cut short inside a word");
        if (in_facet_ || looks_binary(word)) scanner_.fail(in_quotes(word) + " does not belong in a facet");
        if (raw_.warnings.empty())
            raw_.warnings.push_back(
                scanner_.at_line("ignored the unknown word " + in_quotes(word) + ", and any others"));
        scanner_.skip_line();
    }

    void parse_vertex() {
        glm::dvec3 position;
        for (int axis = 0; axis < 3; ++axis) {
            const std::optional<double> value = scanner_.number();
            if (!value)
                scanner_.fail(scanner_.on_unterminated_line() ? "the file is cut short inside a vertex"
                                                              : "a vertex needs three coordinates");
            position[axis] = *value + 0.0;
        }
        in_facet_ = true;
        enforce_limit(corners_.size() + 1, kMaxFaceCorners, "corners in a face");
        corners_.push_back(positions_.index_of(position));
    }

    void end_facet() {
        if (!in_facet_) return;
        if (corners_.size() < 3) scanner_.fail("a facet needs three vertices");
        raw_.add_face(corners_);
        corners_.clear();
        in_facet_ = false;
    }

    Scanner scanner_;
    RawModel& raw_;
    Deduplicator<glm::dvec3> positions_;
    std::vector<std::uint32_t> corners_;
    bool in_facet_ = false;
    bool in_solid_ = false;
};

}  // namespace

HeaderCounts stl_header_counts(std::string_view prefix) {
    if (prefix.size() < kStlHeaderBytes || !holds_binary_data(prefix)) return {};
    return {.faces = declared_stl_facets(prefix)};
}

RawModel read_stl(const ModelSource& source) {
    RawModel raw;
    raw.up = UpAxis::z;
    ByteSource::Buffer buffer;
    const std::string_view prefix = source.input.part(0, kStlPrefixBytes, buffer);
    if (!has_binary_stl_size(prefix, source.input.size()) && !holds_binary_data(prefix)) {
        // Zeros at the end of the prefix look like padding, so the whole file is checked again.
        if (const DecodedText text(source.input.all()); !looks_binary(text.view())) {
            AsciiStlReader(text.view(), raw).read(source);
            return raw;
        }
    }
    read_binary_stl(source, prefix, raw);
    return raw;
}

}  // namespace cleave
