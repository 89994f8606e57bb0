// Geomview's OFF, in text, with the prefixes ST, C, N and 4.
#include <fmt/format.h>

#include "cleave/import/encoding.hpp"
#include "cleave/import/indices.hpp"
#include "cleave/import/limits.hpp"
#include "cleave/import/readers.hpp"
#include "cleave/import/scanner.hpp"

namespace cleave {
namespace {

class OffReader {
public:
    OffReader(std::string_view text, const ModelSource& source) : scanner_(text), source_(source) {}

    RawModel read() && {
        take_keyword();
        take_line(2, "the counts of vertices and faces");
        const std::uint64_t vertices = scanner_.on_this_line([&] { return checked_count(numbers_[0]); });
        const std::uint64_t faces = scanner_.on_this_line([&] { return checked_count(numbers_[1]); });
        constexpr std::size_t kShortestLine = 2;
        if (vertices + faces > scanner_.remaining() / kShortestLine)
            throw Error(fmt::format("is cut short: it is too small for the {} vertices and {} faces that it counts",
                                    vertices, faces));
        enforce_limit(vertices, kMaxModelVertices, "vertices");

        for (std::uint64_t i = 0; i < vertices; ++i) take_vertex();
        for (std::uint64_t i = 0; i < faces; ++i) take_face();
        if (scanner_.find_word())
            raw_.warnings.push_back(scanner_.at_line("ignored what follows the faces that the header counts"));
        raw_.guess_colour_scale();
        return std::move(raw_);
    }

private:
    // It may be absent, or run into the first count, as throughout the ModelNet collection.
    void take_keyword() {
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

    void take_line(std::size_t least, std::string_view what) {
        source_.report_step(lines_++, scanner_.remaining());
        if (!scanner_.find_word()) throw Error(fmt::format("is cut short: it ends before {}", what));
        scanner_.numbers(numbers_);
        need(least, what);
    }

    void need(std::size_t least, std::string_view what) const {
        if (numbers_.size() >= least) return;
        scanner_.fail(scanner_.on_unfinished_line() ? fmt::format("the file is cut short inside {}", what)
                                                    : fmt::format("expected {} numbers for {}", least, what));
    }

    glm::dvec3 triple(std::size_t at) const { return {numbers_[at], numbers_[at + 1], numbers_[at + 2]}; }

    // x y z [w] [normal] [colour] [s t]. Many files have colours without saying so.
    void take_vertex() {
        const std::size_t normal_at = has_weights_ ? 4 : 3;
        const std::size_t colour_at = normal_at + (has_normals_ ? 3 : 0);
        const std::size_t least = colour_at + (has_uvs_ ? 2 : 0);
        take_line(least, "a vertex");
        if (has_normals_) raw_.normals.values.emplace_back(triple(normal_at));
        if (has_uvs_) raw_.uvs.values.emplace_back(numbers_.end()[-2], numbers_.back());
        if (numbers_.size() >= least + 3) raw_.colour_position(raw_.positions.size(), triple(colour_at));
        raw_.positions.push_back(triple(0) / (has_weights_ ? numbers_[3] : 1));
    }

    // The count of corners, their indices, and perhaps a colour.
    void take_face() {
        take_line(1, "a face");
        const std::uint64_t count = scanner_.on_this_line([&] { return checked_count(numbers_[0]); });
        need(1 + count, "a face");
        const std::size_t first = raw_.triangles.size();
        scanner_.on_this_line([&] {
            corners_.clear();
            for (std::size_t i = 1; i <= count; ++i)
                corners_.push_back(checked_index(numbers_[i], raw_.positions.size()));
            raw_.add_face(corners_);
        });
        if (numbers_.size() >= count + 4) raw_.colour_face(first, triple(count + 1));
    }

    Scanner scanner_;
    const ModelSource& source_;
    RawModel raw_;
    bool has_uvs_ = false;
    bool has_normals_ = false;
    bool has_weights_ = false;
    std::size_t lines_ = 0;
    std::vector<double> numbers_;
    std::vector<std::uint32_t> corners_;
};

}  // namespace

RawModel read_off(const ModelSource& source) {
    const DecodedText text(source.input.all());
    return OffReader(text.view(), source).read();
}

}  // namespace cleave
