#include "cleave/import/off/off.hpp"

#include <fmt/format.h>

#include "cleave/import/common/indices.hpp"
#include "cleave/import/common/limits.hpp"
#include "cleave/text/ascii.hpp"
#include "cleave/text/encoding.hpp"
#include "cleave/text/scanner.hpp"

namespace cleave {
namespace {

class OffReader {
public:
    explicit OffReader(std::string_view text) : scanner_(text) {}

    HeaderCounts read_header() {
        parse_keyword();
        parse_numbers(2, "the counts of vertices and faces");
        return scanner_.with_line_number([&] {
            return HeaderCounts{checked_count(numbers_[0]), checked_count(numbers_[1])};
        });
    }

    RawModel read(const ModelSource& source) && {
        const auto [vertices, faces] = read_header();
        constexpr std::size_t kShortestLine = 2;
        if (vertices + faces > scanner_.remaining() / kShortestLine)
            throw Error(fmt::format("is cut short: it is too small for the {} vertices and {} faces that it counts",
                                    vertices, faces));
        enforce_limit(vertices, kMaxModelVertices, "vertices");

        for (std::uint64_t line = 0; line < vertices + faces; ++line) {
            source.report_periodically(line, scanner_.remaining());
            if (line < vertices) {
                parse_vertex();
            } else {
                parse_face();
            }
        }
        if (scanner_.find_word())
            raw_.warnings.push_back(scanner_.at_line("ignored what follows the faces that the header counts"));
        raw_.guess_colour_scale();
        return std::move(raw_);
    }

private:
    // The OFF keyword may be missing, or joined to the first count as it is in the ModelNet data set.
    void parse_keyword() {
        scanner_.find_word();
        const char* const start = scanner_.position();
        const std::string word = lower_case(scanner_.word());
        const std::size_t at = word.find("off");
        scanner_.move_to(at == std::string::npos ? start : start + at + 3);
        if (at == std::string::npos) return;
        const std::string_view prefix = std::string_view(word).substr(0, at);
        has_uvs_ = prefix.starts_with("st");
        has_normals_ = prefix.find('n') != std::string_view::npos;
        has_weights_ = prefix.ends_with('4');
        if (Scanner ahead = scanner_; is_keyword(ahead.word(), "binary"))
            throw Error("is a binary OFF file; only the text form is read");
    }

    void parse_numbers(std::size_t min_count, std::string_view what) {
        if (!scanner_.find_word()) throw Error(fmt::format("is cut short: it ends before {}", what));
        scanner_.numbers(numbers_);
        require_numbers(min_count, what);
    }

    void require_numbers(std::size_t min_count, std::string_view what) const {
        if (numbers_.size() >= min_count) return;
        scanner_.fail(scanner_.on_unterminated_line() ? fmt::format("the file is cut short inside {}", what)
                                                      : fmt::format("expected {} numbers for {}", min_count, what));
    }

    glm::dvec3 triple(std::size_t at) const { return {numbers_[at], numbers_[at + 1], numbers_[at + 2]}; }

    // A vertex line is "x y z [w] [normal] [colour] [s t]". Many files have colours without the C prefix.
    void parse_vertex() {
        const std::size_t normal_at = has_weights_ ? 4 : 3;
        const std::size_t colour_at = normal_at + (has_normals_ ? 3 : 0);
        const std::size_t min_count = colour_at + (has_uvs_ ? 2 : 0);
        parse_numbers(min_count, "a vertex");
        if (has_normals_) raw_.normals.values.emplace_back(triple(normal_at));
        if (has_uvs_) raw_.uvs.values.emplace_back(numbers_.end()[-2], numbers_.back());
        if (numbers_.size() >= min_count + 3) raw_.set_vertex_colour(raw_.positions.size(), triple(colour_at));
        raw_.positions.push_back(triple(0) / (has_weights_ ? numbers_[3] : 1));
    }

    // A face line holds the number of corners, their indices, and an optional colour.
    void parse_face() {
        parse_numbers(1, "a face");
        const std::uint64_t count = scanner_.with_line_number([&] { return checked_count(numbers_[0]); });
        require_numbers(1 + count, "a face");
        const std::size_t first = raw_.triangles.size();
        scanner_.with_line_number([&] {
            corners_.clear();
            for (std::size_t i = 1; i <= count; ++i)
                corners_.push_back(checked_index(numbers_[i], raw_.positions.size()));
            raw_.add_face(corners_);
        });
        if (numbers_.size() >= count + 4) raw_.set_face_colour(first, triple(count + 1));
    }

    Scanner scanner_;
    RawModel raw_;
    bool has_uvs_ = false;
    bool has_normals_ = false;
    bool has_weights_ = false;
    std::vector<double> numbers_;
    std::vector<std::uint32_t> corners_;
};

}  // namespace

HeaderCounts off_header_counts(std::string_view prefix) {
    const DecodedText text(prefix);
    return OffReader(text.view()).read_header();
}

RawModel read_off(const ModelSource& source) {
    const DecodedText text(source.input.all());
    return OffReader(text.view()).read(source);
}

}  // namespace cleave
