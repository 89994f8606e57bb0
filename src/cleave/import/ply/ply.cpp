#include "cleave/import/ply/ply.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>

#include "cleave/import/common/indices.hpp"
#include "cleave/import/common/limits.hpp"
#include "cleave/import/ply/header.hpp"
#include "cleave/support/deduplicator.hpp"
#include "cleave/support/large_memory.hpp"
#include "cleave/text/encoding.hpp"
#include "cleave/text/printable.hpp"

namespace cleave {
namespace {

using PlyNames = std::initializer_list<std::string_view>;

// The index of the first of these properties that the element has.
std::optional<std::size_t> find_ply_property(const PlyElement& element, PlyNames names, bool list = false) {
    for (const std::string_view name : names) {
        for (std::size_t i = 0; i < element.properties.size(); ++i) {
            if (element.properties[i].name == name && element.properties[i].count_type.has_value() == list) return i;
        }
    }
    return std::nullopt;
}

using PlyTriple = std::array<std::size_t, 3>;

std::optional<PlyTriple> find_ply_triple(const PlyElement& element, PlyNames x, PlyNames y, PlyNames z) {
    const std::array found{find_ply_property(element, x), find_ply_property(element, y), find_ply_property(element, z)};
    if (!found[0] || !found[1] || !found[2]) return std::nullopt;
    return PlyTriple{*found[0], *found[1], *found[2]};
}

// Reads an element's data one row at a time, and hides whether the file is text or binary.
class PlyRows {
public:
    PlyRows(const Scanner& scanner, std::optional<std::endian> order, const ModelSource& source)
        : scanner_(scanner), order_(order), source_(source) {}

    // Throws Error if the file is too small for the element's count. Call it before allocating for that count.
    void check_fits_in_file(const PlyElement& element) const {
        std::size_t min_row_bytes = 0;
        for (const PlyProperty& property : element.properties)
            min_row_bytes += order_ ? property.count_type.value_or(property.type).bytes : 1;
        if (min_row_bytes > 0 && element.count > scanner_.remaining() / min_row_bytes)
            throw Error(fmt::format("is cut short: it is too small for the {} rows of {} that its header counts",
                                    element.count, in_quotes(element.name)));
    }

    // Calls on_row() for each row. During that call, value(), values() and list() return the row's properties.
    void read(const PlyElement& element, const auto& on_row) {
        if (element.properties.empty()) return;
        starts_.resize(element.properties.size() + 1);
        for (std::uint64_t row = 0; row < element.count; ++row) {
            source_.report_periodically(row, scanner_.remaining());
            if (order_) {
                read_binary_row(element);
                on_row();
                continue;
            }
            if (!scanner_.find_word()) throw truncated(element);
            scanner_.numbers(line_);
            scanner_.with_line_number([&] {
                read_text_row(element);
                on_row();
            });
        }
    }

    double value(std::size_t property) const {
        assert(starts_[property] < values_.size());
        return values_[starts_[property]];
    }
    glm::dvec3 values(const PlyTriple& at) const { return {value(at[0]), value(at[1]), value(at[2])}; }
    std::span<const double> list(std::size_t property) const {
        return std::span(values_).subspan(starts_[property], starts_[property + 1] - starts_[property]);
    }

    // A line end or two after binary data is harmless.
    bool has_more() { return order_ ? scanner_.remaining() > 2 : scanner_.find_word(); }

private:
    static Error truncated(const PlyElement& element) {
        return Error(fmt::format("the file is cut short inside its {} rows", in_quotes(element.name)));
    }

    void read_row(const PlyElement& element, const auto& next_value) {
        values_.clear();
        for (std::size_t i = 0; i < element.properties.size(); ++i) {
            const PlyProperty& property = element.properties[i];
            const std::uint64_t count = property.count_type ? checked_count(next_value(*property.count_type)) : 1;
            for (std::uint64_t item = 0; item < count; ++item) values_.push_back(next_value(property.type));
            starts_[i + 1] = values_.size();
        }
    }

    void read_binary_row(const PlyElement& element) {
        read_row(element, [&](const PlyType& type) {
            if (scanner_.remaining() < type.bytes) throw truncated(element);
            const char* const at = scanner_.position();
            scanner_.move_to(at + type.bytes);
            return type.read(at, *order_);
        });
    }

    // Each row must be one line. If rows could span lines, one missing number would silently shift all the rest.
    void read_text_row(const PlyElement& element) {
        std::size_t taken = 0;
        read_row(element, [&](const PlyType&) {
            if (taken < line_.size()) return line_[taken++];
            if (scanner_.on_unterminated_line()) throw truncated(element);
            throw Error(fmt::format("too few numbers for a row of {}", in_quotes(element.name)));
        });
    }

    Scanner scanner_;
    std::optional<std::endian> order_;
    const ModelSource& source_;
    std::vector<double> line_;
    std::vector<double> values_;
    std::vector<std::size_t> starts_;  // where each property starts in values_
};

class PlyReader {
public:
    PlyReader(const PlyHeader& header, PlyRows& rows) : header_(header), rows_(rows) {}

    RawModel read() && {
        const auto vertices = std::find_if(header_.elements.begin(), header_.elements.end(),
                                           [](const PlyElement& element) { return element.name == "vertex"; });
        if (vertices == header_.elements.end()) throw Error("has no triangles: its header names no \"vertex\" element");
        vertex_count_ = vertices->count;
        for (const std::string& texture : header_.textures)
            raw_.materials.push_back({.name = texture, .texture = texture});

        for (const PlyElement& element : header_.elements) {
            rows_.check_fits_in_file(element);
            if (&element == &*vertices) {
                read_vertices(element);
            } else if (element.name == "face" || element.name == "tristrips") {
                read_faces(element);
            } else {
                if (element.name == "edge") raw_.lines_and_points += element.count;
                rows_.read(element, [] {});
            }
        }
        if (rows_.has_more()) raw_.warnings.emplace_back("ignored what follows the rows that its header counts");
        raw_.guess_colour_scale();
        return std::move(raw_);
    }

private:
    static std::optional<PlyTriple> find_colour(const PlyElement& element) {
        return find_ply_triple(element, {"red", "diffuse_red", "r"}, {"green", "diffuse_green", "g"},
                               {"blue", "diffuse_blue", "b"});
    }

    glm::vec3 colour(const PlyElement& element, const PlyTriple& at) const {
        return rows_.values(at) / element.properties[at[0]].type.colour_scale;
    }

    void read_vertices(const PlyElement& element) {
        const auto position = find_ply_triple(element, {"x"}, {"y"}, {"z"});
        if (!position) throw Error("its vertices lack x, y or z");
        const auto normal = find_ply_triple(element, {"nx", "normal_x"}, {"ny", "normal_y"}, {"nz", "normal_z"});
        const auto colours = find_colour(element);
        const auto u = find_ply_property(element, {"s", "u", "texture_u", "texture_s"});
        const auto v = find_ply_property(element, {"t", "v", "texture_v", "texture_t"});
        enforce_limit(element.count, kMaxModelVertices, "vertices");
        reserve_large(raw_.positions, element.count);
        rows_.read(element, [&] {
            if (colours) raw_.set_vertex_colour(raw_.positions.size(), colour(element, *colours));
            if (normal) raw_.normals.values.emplace_back(rows_.values(*normal));
            if (u && v && raw_.uvs.corners.empty()) raw_.uvs.values.emplace_back(rows_.value(*u), rows_.value(*v));
            raw_.positions.push_back(rows_.values(*position));
        });
    }

    void read_faces(const PlyElement& element) {
        const auto indices = find_ply_property(element, {"vertex_indices", "vertex_index", "vertex_ids"}, true);
        if (!indices && element.count > 0) throw Error("its faces have no list named \"vertex_indices\"");
        const auto uvs = find_ply_property(element, {"texcoord"}, true);
        const auto texture = find_ply_property(element, {"texnumber"});
        const auto colours = find_colour(element);
        const bool strips = element.name == "tristrips";
        reserve_large(raw_.triangles, std::min<std::size_t>(element.count, kMaxModelTriangles));
        rows_.read(element, [&] {
            if (strips) return add_strips(rows_.list(*indices));
            if (texture) use_texture(rows_.value(*texture));
            const std::size_t first = raw_.triangles.size();
            corners_.clear();
            for (const double index : rows_.list(*indices)) corners_.push_back(checked_index(index, vertex_count_));
            raw_.add_face(corners_);
            if (colours) raw_.set_face_colour(first, colour(element, *colours));
            if (uvs && rows_.list(*uvs).size() == 2 * corners_.size()) add_corner_uvs(first, rows_.list(*uvs));
        });
        if (!raw_.uvs.corners.empty()) raw_.uvs.values = corner_uvs_.keys();
    }

    void use_texture(double number) {
        const bool known = number >= 0 && number < static_cast<double>(raw_.materials.size());
        const std::uint32_t material = known ? static_cast<std::uint32_t>(number) : 0;
        if (raw_.runs.empty() || raw_.runs.back().material != material) raw_.start_run(0, material);
    }

    void add_corner_uvs(std::size_t first, std::span<const double> pairs) {
        for (std::size_t i = 0; i < corners_.size(); ++i)
            corners_[i] = corner_uvs_.index_of(glm::vec2(pairs[2 * i], pairs[2 * i + 1]));
        append_fan(raw_.uvs.corners, first, corners_);
    }

    // An index of -1 restarts the strip. Every second triangle has its winding reversed, and degenerate triangles,
    // which only join strips, are skipped.
    void add_strips(std::span<const double> indices) {
        std::array<std::uint32_t, 3> last{};
        std::size_t length = 0;
        for (const double index : indices) {
            length = index == -1 ? 0 : length + 1;
            if (length == 0) continue;
            last = {last[1], last[2], checked_index(index, vertex_count_)};
            if (length < 3 || last[0] == last[1] || last[1] == last[2] || last[0] == last[2]) continue;
            raw_.add_face(length % 2 == 1 ? last : std::array{last[1], last[0], last[2]});
        }
    }

    const PlyHeader& header_;
    PlyRows& rows_;
    RawModel raw_;
    std::uint64_t vertex_count_ = 0;
    std::vector<std::uint32_t> corners_;
    Deduplicator<glm::vec2> corner_uvs_;
};

}  // namespace

HeaderCounts ply_header_counts(std::string_view prefix) {
    const DecodedText text(prefix);
    Scanner scanner(text.view());
    HeaderCounts counts;
    for (const PlyElement& element : read_ply_header(scanner).elements) {
        if (element.name == "vertex") counts.vertices = std::max(counts.vertices, element.count);
        if (element.name == "face" || element.name == "tristrips") counts.faces += element.count;
    }
    return counts;
}

RawModel read_ply(const ModelSource& source) {
    const DecodedText text(source.input.all());
    Scanner scanner(text.view());
    const PlyHeader header = read_ply_header(scanner);
    // Trailing zeros that DecodedText removed as padding are part of the binary data.
    if (header.order) scanner = Scanner(std::string_view(scanner.position(), text.padded_end()));
    PlyRows rows(scanner, header.order, source);
    return PlyReader(header, rows).read();
}

}  // namespace cleave
