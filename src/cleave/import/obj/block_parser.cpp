#include "cleave/import/obj/block_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cleave/import/common/limits.hpp"
#include "cleave/simd/compiler.hpp"
#include "cleave/text/ascii.hpp"
#include "cleave/text/encoding.hpp"
#include "cleave/text/fast_numbers.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/scanner.hpp"
#include "cleave/text/text.hpp"

namespace cleave {
namespace {

// Valid statements that do not affect polygons.
constexpr std::array<std::string_view, 29> kIgnoredObjStatements{
    "s",         "vp",    "mg",    "cstype", "deg",    "bmat",  "step", "curv2",    "parm",     "trim",
    "hole",      "scrv",  "sp",    "end",    "con",    "bevel", "lod",  "c_interp", "d_interp", "shadow_obj",
    "trace_obj", "ctech", "stech", "maplib", "usemap", "vc",    "vw",   "t",        "res"};

// The three indices of a face corner, in the order of "f v/vt/vn".
constexpr std::size_t kObjPosition = 0;
constexpr std::size_t kObjUv = 1;
constexpr std::size_t kObjNormal = 2;

class ObjParser {
public:
    ObjParser(std::string_view text, std::string_view block, const std::optional<ObjVertexCounts>& vertex_counts)
        : scanner_(text, block),
          end_(block.data() + block.size()),
          start_(block.data()),
          vertex_counts_(vertex_counts) {}

    ObjBlock parse() && {
        // Most blocks hold a single kind of statement, so the first line says which array to reserve.
        constexpr std::size_t kUsualLineBytes = 20;
        constexpr std::size_t kMaxLines = 1 << 13;
        const std::size_t lines = std::min(scanner_.remaining() / kUsualLineBytes, kMaxLines);
        if (lines > 0 && *scanner_.position() == 'f') raw_.triangles.reserve(lines);
        if (lines > 0 && *scanner_.position() == 'v') raw_.positions.reserve(lines);
        for (;;) {
            scanner_.move_to(fast_lines(scanner_.position()));
            if (!scanner_.find_word()) return std::move(block_);
            const std::string_view keyword = scanner_.field();
            parse_statement(keyword);
            scanner_.skip_line();
        }
    }

private:
    // The fast path: parses v, vn, vt and f lines in the format that exporters write, which is nearly all of a large
    // file. It returns the start of the first line that needs the general parser.
    const char* fast_lines(const char* at) {
        while (end_ - at >= kFastPathLookahead) {
            const char* next = nullptr;
            if (at[0] == 'f' && at[1] == ' ') {
                if (vertex_counts_) break;
                next = fast_triangle(at + 1);
                if (next == nullptr) next = fast_face(at + 1);
            } else if (at[0] == 'v') {
                next = fast_vertex(at + 1);
            } else if (is_line_end(at[0])) {
                next = at;
            }
            if (next == nullptr) break;
            at = next + 1;
        }
        return at;
    }

    // Each fast_ function returns the position after what it parsed, or null if the line needs the general parser.
    // Those that parse part of a line also accept null and pass it on, so calls can be chained.
    static const char* fast_line_end(const char* at) {
        if (at == nullptr || *at == '\n') return at;
        if (*at == ' ') ++at;
        return is_line_end(*at) ? at : nullptr;
    }

    const char* fast_number(const char* at, double& value) const {
        return at != nullptr && *at == ' ' ? fast_parse_decimal(at + (at[1] == ' ' ? 2 : 1), end_, value) : nullptr;
    }

    const char* fast_index(const char* at, char separator, std::uint32_t& index, std::size_t kind = kObjPosition) {
        if (at == nullptr || *at != separator) return nullptr;
        if (at[1] == '-') [[unlikely]] {
            at = fast_parse_integer(at + 2, end_, index);
            if (at == nullptr || index == 0) return nullptr;
            index = relative_index(index, kind);
            return at;
        }
        at = fast_parse_integer(at + 1, end_, index);
        if (at == nullptr || index == 0) return nullptr;
        --index;
        return at;
    }

    // Flattened, the three numbers stay in registers, and the next line need not wait for their divisions.
    CLEAVE_FLATTEN const char* fast_vertex(const char* at) {
        const char kind = *at;
        double x = 0;
        double y = 0;
        double z = 0;
        at = fast_number(fast_number(kind == 'n' || kind == 't' ? at + 1 : at, x), y);
        if (kind != 't' || fast_line_end(at) == nullptr) at = fast_number(at, z);
        at = fast_line_end(at);
        if (at == nullptr) return nullptr;
        if (kind == 'n') {
            raw_.normals.values.emplace_back(x, y, z);
        } else if (kind == 't') {
            raw_.uvs.values.emplace_back(x, y);
        } else {
            raw_.positions.emplace_back(x, y, z);
        }
        return at;
    }

    CLEAVE_FLATTEN const char* fast_triangle(const char* at) {
        std::uint32_t a = 0;
        std::uint32_t b = 0;
        std::uint32_t c = 0;
        at = fast_line_end(fast_index(fast_index(fast_index(at, ' ', a), ' ', b), ' ', c));
        if (at == nullptr) return nullptr;
        raw_.triangles.emplace_back(a, b, c);
        note_position_index(std::max(a, std::max(b, c)));
        return at;
    }

    const char* fast_face(const char* at) {
        constexpr std::size_t kMaxCorners = 4;
        std::array<std::array<std::uint32_t, kMaxCorners>, 3> indices;
        for (auto& list : indices) list.fill(kAbsentIndex);
        std::size_t count = 0;
        for (; at != nullptr && count < kMaxCorners && fast_line_end(at) == nullptr; ++count) {
            at = fast_index(at, ' ', indices[kObjPosition][count]);
            if (at != nullptr && *at == '/')
                at = at[1] == '/' ? at + 1 : fast_index(at, '/', indices[kObjUv][count], kObjUv);
            if (at != nullptr && *at == '/') at = fast_index(at, '/', indices[kObjNormal][count], kObjNormal);
        }
        at = fast_line_end(at);
        if (at == nullptr || count < 3) return nullptr;
        add_face({indices[kObjPosition].data(), count}, {indices[kObjUv].data(), count},
                 {indices[kObjNormal].data(), count});
        return at;
    }

    void note_position_index(std::uint32_t index) { block_.highest_index = std::max(block_.highest_index, index); }

    using Indices = std::span<const std::uint32_t>;

    void add_face(Indices positions, Indices uvs, Indices normals) {
        const std::size_t first = raw_.triangles.size();
        raw_.add_face(positions);
        if (positions.size() < 3) return;
        for (const std::uint32_t index : positions) note_position_index(index);
        const auto given = [](Indices list) {
            return std::any_of(list.begin(), list.end(), [](auto i) { return i != kAbsentIndex; });
        };
        if (given(uvs)) append_fan(raw_.uvs.corners, first, uvs);
        if (given(normals)) append_fan(raw_.normals.corners, first, normals);
    }

    void parse_statement(std::string_view keyword) {
        const auto is = [&](std::string_view known) { return is_keyword(keyword, known); };
        const auto label = [&](ObjLabel::Kind kind) {
            block_.labels.push_back(
                {kind, std::string(scanner_.name()), static_cast<std::uint32_t>(raw_.triangles.size())});
        };
        if (is("v")) return parse_position();
        if (is("f") || is("fo")) return parse_face();
        if (is("vn")) return raw_.normals.values.push_back(lenient_numbers());
        if (is("vt")) return raw_.uvs.values.push_back(glm::vec2(lenient_numbers()));
        if (is("o")) return label(ObjLabel::Kind::object);
        if (is("g")) return label(ObjLabel::Kind::group);
        if (is("usemtl")) return label(ObjLabel::Kind::material);
        if (is("mtllib")) return label(ObjLabel::Kind::library);
        if (is("l") || is("p") || is("curv")) {
            ++raw_.lines_and_points;
        } else if (is("surf")) {
            ++raw_.curved_surfaces;
        } else if (!keyword.empty() && std::none_of(kIgnoredObjStatements.begin(), kIgnoredObjStatements.end(), is)) {
            return skip_unknown(keyword);
        }
        while (!scanner_.word().empty()) continue;  // unlike skip_line, this follows a continued line
    }

    void skip_unknown(std::string_view keyword) {
        if (looks_binary(keyword)) scanner_.fail("binary data where text should be: the file is damaged, or is no OBJ");
        // Skipping what may be a vertex would shift the indices of all later vertices.
        if (keyword.size() > 1 && lower_case(keyword[0]) == 'v' && parse_number(keyword.substr(1)))
            scanner_.fail("a space is missing in " + in_quotes(keyword));
        if (!block_.first_unknown) block_.first_unknown = keyword.data() - start_;
    }

    // A broken normal or texture coordinate does not spoil the geometry.
    glm::vec3 lenient_numbers() {
        glm::dvec3 values{0};
        for (int i = 0; i < 3; ++i) values[i] = parse_number(scanner_.field()).value_or(0);
        while (!scanner_.word().empty()) continue;
        return values;
    }

    // A file truncated inside its last statement is still usable. Anywhere else, an incomplete statement is an error.
    void handle_incomplete(std::string_view cause) {
        if (!scanner_.on_unterminated_line()) scanner_.fail(cause);
        block_.truncated = true;
    }

    void parse_position() {
        scanner_.numbers(numbers_);
        if (numbers_.size() < 3) return handle_incomplete("a vertex needs three coordinates");
        raw_.positions.emplace_back(numbers_[0], numbers_[1], numbers_[2]);
        // A fourth number is a weight, which only affects curves. With six or more, the fourth to sixth are a colour.
        if (numbers_.size() >= 6)
            raw_.set_vertex_colour(raw_.positions.size() - 1, glm::vec3(numbers_[3], numbers_[4], numbers_[5]));
    }

    void parse_face() {
        for (auto& list : corners_) list.clear();
        for (std::string_view corner; !(corner = scanner_.field()).empty();) {
            enforce_limit(corners_[kObjPosition].size() + 1, kMaxFaceCorners, "corners in a face");
            for (std::size_t kind = 0; kind < corners_.size(); ++kind) {
                const std::string_view index = corner.substr(0, corner.find('/'));
                corners_[kind].push_back(resolve(index, kind));
                corner.remove_prefix(std::min(index.size() + 1, corner.size()));
            }
        }
        if (corners_[kObjPosition].size() < 3 && scanner_.on_unterminated_line())
            return handle_incomplete("a face needs three corners");
        add_face(corners_[kObjPosition], corners_[kObjUv], corners_[kObjNormal]);
    }

    std::uint32_t resolve(std::string_view word, std::size_t kind) {
        const bool is_position = kind == kObjPosition;
        const std::optional<double> number = word.empty() ? std::nullopt : parse_number(word);
        if (!number || *number != std::floor(*number)) {
            if (is_position) scanner_.fail(in_quotes(word) + " is not a vertex index");
            return kAbsentIndex;
        }
        if (*number == 0 && is_position) scanner_.fail("a face has the vertex index 0, but indices start at 1");
        if (is_position && vertex_counts_) check_range(word, *number);
        if (std::abs(*number) >= kMaxObjIndex || *number == 0) return kMaxObjIndex;
        const auto size = static_cast<std::uint32_t>(std::abs(*number));
        return *number > 0 ? size - 1 : relative_index(size, kind);
    }

    std::uint32_t relative_index(std::uint32_t distance, std::size_t kind) {
        block_.has_relative_indices = true;
        const std::array counts{raw_.positions.size(), raw_.uvs.values.size(), raw_.normals.values.size()};
        return kRelativeIndexBase + static_cast<std::uint32_t>(counts[kind]) - distance;
    }

    void check_range(std::string_view word, double index) const {
        const std::size_t count = index < 0 ? vertex_counts_->before + raw_.positions.size() : vertex_counts_->all;
        if (std::abs(index) <= static_cast<double>(count)) return;
        scanner_.fail(fmt::format("the vertex index {} is out of range: there are {} vertices{}", shortened(word, 20),
                                  count, index < 0 ? " before it" : ""));
    }

    Scanner scanner_;
    const char* end_;
    const char* start_;
    std::optional<ObjVertexCounts> vertex_counts_;
    ObjBlock block_;
    RawModel& raw_ = block_.raw;
    std::vector<double> numbers_;
    std::array<std::vector<std::uint32_t>, 3> corners_;
};

}  // namespace

ObjBlock parse_obj_block(std::string_view text, std::string_view block,
                         const std::optional<ObjVertexCounts>& vertex_counts) {
    return ObjParser(text, block, vertex_counts).parse();
}

}  // namespace cleave
