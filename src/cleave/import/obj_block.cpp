#include "cleave/import/obj_block.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cleave/import/encoding.hpp"
#include "cleave/import/limits.hpp"
#include "cleave/import/quick_numbers.hpp"
#include "cleave/import/scanner.hpp"
#include "cleave/import/text.hpp"

namespace cleave {
namespace {

// Legal statements that bear on no polygon.
constexpr std::array<std::string_view, 29> kIdleObjStatements{
    "s",         "vp",    "mg",    "cstype", "deg",    "bmat",  "step", "curv2",    "parm",     "trim",
    "hole",      "scrv",  "sp",    "end",    "con",    "bevel", "lod",  "c_interp", "d_interp", "shadow_obj",
    "trace_obj", "ctech", "stech", "maplib", "usemap", "vc",    "vw",   "t",        "res"};

class ObjParser {
public:
    ObjParser(std::string_view text, std::string_view block, const std::optional<ObjNumbering>& numbering)
        : scanner_(text, block), end_(block.data() + block.size()), start_(block.data()), numbering_(numbering) {}

    ObjBlock parse() && {
        // Most blocks hold one kind of line, so its list need not grow step by step.
        constexpr std::size_t kUsualLineBytes = 20;
        constexpr std::size_t kMostLines = 1 << 13;
        const std::size_t lines = std::min(scanner_.remaining() / kUsualLineBytes, kMostLines);
        if (lines > 0 && *scanner_.position() == 'f') raw_.triangles.reserve(lines);
        if (lines > 0 && *scanner_.position() == 'v') raw_.positions.reserve(lines);
        for (;;) {
            scanner_.move_to(take_plain_lines(scanner_.position()));
            if (!scanner_.find_word()) return std::move(block_);
            const std::string_view keyword = scanner_.field();
            take_statement(keyword);
            scanner_.skip_line();
        }
    }

private:
    // The lines that make up nearly all of a large file, spelled as exporters spell them. It stops before any other.
    const char* take_plain_lines(const char* at) {
        while (end_ - at >= kQuickLookahead) {
            const char* next = nullptr;
            if (at[0] == 'f' && at[1] == ' ') {
                if (numbering_) break;
                next = take_plain_triangle(at + 1);
                if (next == nullptr) next = take_plain_face(at + 1);
            } else if (at[0] == 'v') {
                next = take_plain_vertex(at + 1);
            } else if (is_line_end(at[0])) {
                next = at;
            }
            if (next == nullptr) break;
            at = next + 1;
        }
        return at;
    }

    // Each step gives where it ends, or null if the line is not plain. A null passes through all later steps.
    static const char* plain_line_end(const char* at) {
        if (at == nullptr || *at == '\n') return at;
        if (*at == ' ') ++at;
        return is_line_end(*at) ? at : nullptr;
    }

    const char* plain_number(const char* at, double& value) const {
        return at != nullptr && *at == ' ' ? quick_decimal(at + (at[1] == ' ' ? 2 : 1), end_, value) : nullptr;
    }

    const char* plain_index(const char* at, char separator, std::uint32_t& index, std::size_t kind = 0) {
        if (at == nullptr || *at != separator) return nullptr;
        if (at[1] == '-') [[unlikely]] {
            at = quick_whole_number(at + 2, end_, index);
            if (at == nullptr || index == 0) return nullptr;
            index = backward_index(index, kind);
            return at;
        }
        at = quick_whole_number(at + 1, end_, index);
        if (at == nullptr || index == 0) return nullptr;
        --index;
        return at;
    }

    // Flattened, the three numbers stay in registers, and the next line need not wait for their divisions.
    [[gnu::flatten]] const char* take_plain_vertex(const char* at) {
        const char kind = *at;
        double x = 0;
        double y = 0;
        double z = 0;
        at = plain_number(plain_number(kind == 'n' || kind == 't' ? at + 1 : at, x), y);
        if (kind != 't' || plain_line_end(at) == nullptr) at = plain_number(at, z);
        at = plain_line_end(at);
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

    [[gnu::flatten]] const char* take_plain_triangle(const char* at) {
        std::uint32_t a = 0;
        std::uint32_t b = 0;
        std::uint32_t c = 0;
        at = plain_line_end(plain_index(plain_index(plain_index(at, ' ', a), ' ', b), ' ', c));
        if (at == nullptr) return nullptr;
        raw_.triangles.emplace_back(a, b, c);
        need_position(std::max(a, std::max(b, c)));
        return at;
    }

    const char* take_plain_face(const char* at) {
        constexpr std::size_t kMostCorners = 4;
        std::array<std::array<std::uint32_t, kMostCorners>, 3> indices;
        for (auto& list : indices) list.fill(kAbsentIndex);
        std::size_t count = 0;
        for (; at != nullptr && count < kMostCorners && plain_line_end(at) == nullptr; ++count) {
            at = plain_index(at, ' ', indices[0][count]);
            if (at != nullptr && *at == '/') at = at[1] == '/' ? at + 1 : plain_index(at, '/', indices[1][count], 1);
            if (at != nullptr && *at == '/') at = plain_index(at, '/', indices[2][count], 2);
        }
        at = plain_line_end(at);
        if (at == nullptr || count < 3) return nullptr;
        add_face({indices[0].data(), count}, {indices[1].data(), count}, {indices[2].data(), count});
        return at;
    }

    void need_position(std::uint32_t index) { block_.highest_index = std::max(block_.highest_index, index); }

    using Indices = std::span<const std::uint32_t>;

    void add_face(Indices positions, Indices uvs, Indices normals) {
        const std::size_t first = raw_.triangles.size();
        raw_.add_face(positions);
        if (positions.size() < 3) return;
        for (const std::uint32_t index : positions) need_position(index);
        const auto given = [](Indices list) {
            return std::any_of(list.begin(), list.end(), [](auto i) { return i != kAbsentIndex; });
        };
        if (given(uvs)) lay_fan(raw_.uvs.corners, first, uvs);
        if (given(normals)) lay_fan(raw_.normals.corners, first, normals);
    }

    void take_statement(std::string_view keyword) {
        const auto is = [&](std::string_view known) { return is_keyword(keyword, known); };
        const auto label = [&](ObjLabel::Kind kind) {
            block_.labels.push_back(
                {kind, std::string(scanner_.name()), static_cast<std::uint32_t>(raw_.triangles.size())});
        };
        if (is("v")) return take_position();
        if (is("f") || is("fo")) return take_face();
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
        } else if (!keyword.empty() && std::none_of(kIdleObjStatements.begin(), kIdleObjStatements.end(), is)) {
            return take_unknown(keyword);
        }
        while (!scanner_.word().empty()) continue;  // unlike skip_line, this follows a continued line
    }

    void take_unknown(std::string_view keyword) {
        if (looks_binary(keyword)) scanner_.fail("binary data where text should be: the file is damaged, or is no OBJ");
        // To skip what may be a vertex would shift all the later ones.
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

    // If the file stops inside a statement, those before it are still good.
    void take_incomplete(std::string_view cause) {
        if (!scanner_.on_unfinished_line()) scanner_.fail(cause);
        block_.cut_short = true;
    }

    void take_position() {
        scanner_.numbers(numbers_);
        if (numbers_.size() < 3) return take_incomplete("a vertex needs three coordinates");
        raw_.positions.emplace_back(numbers_[0], numbers_[1], numbers_[2]);
        // One more number is a weight, which moves no polygon's corner. Three or more start with a colour.
        if (numbers_.size() >= 6)
            raw_.colour_position(raw_.positions.size() - 1, glm::vec3(numbers_[3], numbers_[4], numbers_[5]));
    }

    void take_face() {
        for (auto& list : corners_) list.clear();
        for (std::string_view corner; !(corner = scanner_.field()).empty();) {
            enforce_limit(corners_[0].size() + 1, kMaxFaceCorners, "corners in a face");
            for (std::size_t kind = 0; kind < corners_.size(); ++kind) {
                const std::string_view index = corner.substr(0, corner.find('/'));
                corners_[kind].push_back(resolve(index, kind));
                corner.remove_prefix(std::min(index.size() + 1, corner.size()));
            }
        }
        if (corners_[0].size() < 3 && scanner_.on_unfinished_line())
            return take_incomplete("a face needs three corners");
        add_face(corners_[0], corners_[1], corners_[2]);
    }

    std::uint32_t resolve(std::string_view word, std::size_t kind) {
        const bool vital = kind == 0;
        const std::optional<double> number = word.empty() ? std::nullopt : parse_number(word);
        if (!number || *number != std::floor(*number)) {
            if (vital) scanner_.fail(in_quotes(word) + " is not a vertex index");
            return kAbsentIndex;
        }
        if (*number == 0 && vital) scanner_.fail("a face has the vertex index 0, but indices start at 1");
        if (vital && numbering_) check_range(word, *number);
        if (std::abs(*number) >= kFarthestIndex || *number == 0) return kFarthestIndex;
        const auto size = static_cast<std::uint32_t>(std::abs(*number));
        return *number > 0 ? size - 1 : backward_index(size, kind);
    }

    std::uint32_t backward_index(std::uint32_t steps, std::size_t kind) {
        block_.counts_backwards = true;
        const std::array counts{raw_.positions.size(), raw_.uvs.values.size(), raw_.normals.values.size()};
        return kBlockStart + static_cast<std::uint32_t>(counts[kind]) - steps;
    }

    void check_range(std::string_view word, double index) const {
        const std::size_t count = index < 0 ? numbering_->before + raw_.positions.size() : numbering_->all;
        if (std::abs(index) <= static_cast<double>(count)) return;
        scanner_.fail(fmt::format("the vertex index {} is out of range: there are {} vertices{}", shortened(word, 20),
                                  count, index < 0 ? " before it" : ""));
    }

    Scanner scanner_;
    const char* end_;
    const char* start_;
    std::optional<ObjNumbering> numbering_;
    ObjBlock block_;
    RawModel& raw_ = block_.raw;
    std::vector<double> numbers_;
    std::array<std::vector<std::uint32_t>, 3> corners_;
};

}  // namespace

ObjBlock parse_obj_block(std::string_view text, std::string_view block, const std::optional<ObjNumbering>& numbering) {
    return ObjParser(text, block, numbering).parse();
}

}  // namespace cleave
