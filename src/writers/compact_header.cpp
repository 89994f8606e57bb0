#include "writers/compact_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <utility>

#include "writers/attributes.hpp"

namespace cleave {
namespace {

constexpr std::size_t kCompactFormatVersion = 1;

constexpr std::string_view kCompactOpening =
    R"(/* A spatial tree with its geometry, in fixed point. Made by cleave, in the format "cleave-compact-tree".
 *
 * Lengths are in steps. In the model file, a corner lies at @_origin + @_scale * @_positions[i].
 * @_positions: the vertices. These match them, if there are any:
 *     @_uvs, in which 1 is 1 << $_UV_BITS;
 *     @_normals, of length 127, or 0 where the surface is flat;
 *     @_colours, from 0 to 255.
 * @_triangles: three vertices each. Where the tree cut the model, they are its pieces.
 * @_triangle_materials, @_triangle_objects: for each triangle, an index into the materials or the objects.
 * @_nodes: node 0 is the root, and a parent comes before its children.
 */
#ifndef $_H_INCLUDED
#define $_H_INCLUDED

#include <stdint.h>

typedef struct {
    const char *name;          /* UTF-8 */
    const char *texture;       /* the name of a file beside this one, or "" */
    const char *alpha_texture; /* the same, where the alpha has a picture of its own */
    uint8_t colour[3];         /* diffuse, sRGB */
    uint8_t opacity;           /* 255 is opaque */
} @_material;

typedef struct {
    int32_t eye[3];
    int32_t ahead[3], up[3]; /* of length $_UNIT */
    int32_t focal_length;    /* $_UNIT / tan(half the vertical field of view) */
} @_camera;
)";

constexpr std::size_t kPointerBytes = 4;
constexpr std::size_t kMaterialBytes = 3 * kPointerBytes + 4;
constexpr std::size_t kCameraBytes = 40;
// A farther eye is moved up to this many steps from the origin, so that a painter's products fit 64 bits.
constexpr double kFarthestEye = 1 << 24;
// The focal length of a view of about one degree.
constexpr double kLongestFocalLength = 128;

void add_rounded(TextBuffer& text, glm::dvec3 numbers) {
    add_c_integers(text, {std::llround(numbers.x), std::llround(numbers.y), std::llround(numbers.z)});
}

// Writes the arrays, and adds up their sizes.
class CompactWriter {
public:
    CompactWriter(const HeaderWriter& header, const Mesh& mesh, const CompactMesh& compact)
        : header_(header), mesh_(mesh), compact_(compact), vertex_index_(index_type(compact.vertices.size() - 1)) {}

    CompactSize write(const CompactNodes& nodes, const Camera& camera) {
        header_.write(kCompactOpening);
        header_.write(nodes.comment);
        const std::size_t node_bytes = declare("node", nodes.type);
        defines(nodes);
        placement(camera);
        vertices();
        triangles();
        if (!compact_.polygons.empty()) polygons();
        materials_and_objects();
        if (!nodes.references.empty()) ids("references", index_type(compact_.sources.size() - 1), nodes.references);
        size_.bytes += nodes.count * node_bytes;
        header_.nodes(nodes.count, nodes.row);
        return size_;
    }

private:
    // Declares a struct, and returns its size with its padding.
    std::size_t declare(std::string_view name, std::span<const StructLine> lines) const {
        const auto padded = [](std::size_t bytes, std::size_t to) { return (bytes + to - 1) / to * to; };
        const auto declaration = [](const StructLine& line) {
            return fmt::format("{} {};", line.type.name, line.names);
        };
        std::size_t width = 0;
        std::size_t bytes = 0;
        std::size_t alignment = 1;
        for (const StructLine& line : lines) {
            width = std::max(width, declaration(line).size());
            bytes = padded(bytes, line.type.bytes) + line.integers * line.type.bytes;
            alignment = std::max(alignment, line.type.bytes);
        }
        header_.write("typedef struct {\n");
        for (const StructLine& line : lines)
            header_.write(fmt::format("    {:{}} /* {} */\n", declaration(line), width, line.comment));
        header_.write(fmt::format("}} @_{};\n\n", name));
        return padded(bytes, alignment);
    }

    void defines(const CompactNodes& nodes) const {
        header_.write(fmt::format("typedef {} @_index; /* of a vertex */\n\n", vertex_index_.name));
        header_.define("COMPACT_VERSION", kCompactFormatVersion);
        header_.define("UNIT", kFixedUnit);
        header_.define("POSITION_COUNT", compact_.vertices.size());
        header_.define("TRIANGLE_COUNT", compact_.sources.size());
        header_.define("MATERIAL_COUNT", material_count(mesh_));
        header_.define("OBJECT_COUNT", object_count(mesh_));
        header_.define("NODE_COUNT", nodes.count);
        if (!nodes.references.empty()) header_.define("REFERENCE_COUNT", nodes.references.size());
        header_.define("HAS_NORMALS", compact_.attributes.normals ? 1 : 0);
        header_.define("HAS_UVS", compact_.attributes.uvs ? 1 : 0);
        header_.define("HAS_COLOURS", compact_.attributes.colours ? 1 : 0);
        if (compact_.attributes.uvs) header_.define("UV_BITS", compact_.uv_bits);
        header_.define("HAS_PLANES", nodes.order ? 1 : 0);
        for (const auto& [name, value] : nodes.defines) header_.define(name, value);
        header_.define_polygons(compact_.polygons);
    }

    void placement(const Camera& camera) {
        const FixedGrid& grid = compact_.grid;
        TextBuffer text;
        text << "\n/* These two are the only floating point here, and painting does not need them. */\n";
        (text << "static const double @_origin[3] = {").join(mesh_.origin + grid.origin, ", ") << "};\n";
        text << "static const double @_scale = " << grid.step << ";\n";

        glm::dvec3 eye = grid.to_steps(camera.eye);
        if (glm::length(eye) > kFarthestEye) eye *= kFarthestEye / glm::length(eye);
        // Looking along its up vector, a camera takes another.
        constexpr double kNearlyParallel = 0.999;
        const glm::dvec3 up = glm::normalize(camera.up);
        const double unit = kFixedUnit;
        const double focal_length = std::min(1 / std::tan(glm::radians(camera.fov_degrees) / 2), kLongestFocalLength);
        add_rounded(text << "\n/* The view in which it was exported. */\nstatic const @_camera @_view = {", eye);
        add_rounded(text << ',', camera.ahead() * unit);
        add_rounded(text << ',',
                    (std::abs(glm::dot(up, camera.ahead())) < kNearlyParallel ? up : camera.above()) * unit);
        text << ',' << static_cast<std::uint32_t>(std::lround(focal_length * unit)) << "};\n";
        header_.write(text.view());
        size_.bytes += kCameraBytes;
    }

    template <typename Integer, std::size_t Length>
    void attribute(std::string_view type, std::string_view name, std::array<Integer, Length> CompactVertex::*member) {
        header_.array(type, name, fmt::format("[{}]", Length), compact_.vertices.size(),
                      [&](TextBuffer& text, std::uint32_t i) {
                          const std::array<Integer, Length>& values = compact_.vertices[i].*member;
                          for (std::size_t k = 0; k < Length; ++k)
                              text << (k > 0 ? ',' : '{') << fmt::format_int(int{values[k]}).c_str();
                          text << '}';
                      });
        size_.bytes += compact_.vertices.size() * Length * sizeof(Integer);
    }

    void vertices() {
        attribute("int16_t", "positions", &CompactVertex::position);
        if (compact_.attributes.uvs) attribute("int16_t", "uvs", &CompactVertex::uv);
        if (compact_.attributes.normals) attribute("int8_t", "normals", &CompactVertex::normal);
        if (compact_.attributes.colours) attribute("uint8_t", "colours", &CompactVertex::colour);
    }

    void ids(std::string_view name, IntegerType type, std::span<const std::uint32_t> values) {
        header_.array(type.name, name, "", values.size(),
                      [&](TextBuffer& text, std::uint32_t i) { text << values[i]; });
        size_.bytes += values.size() * type.bytes;
    }

    void triangles() {
        const std::vector<glm::uvec3>& all = compact_.rounded.triangles;
        header_.array(vertex_index_.name, "triangles", "[3]", all.size(),
                      [&](TextBuffer& text, TriangleId id) { (text << '{').join(all[id], ",") << '}'; });
        size_.triangle_bytes = all.size() * 3 * vertex_index_.bytes;
        size_.bytes += size_.triangle_bytes;
    }

    void polygons() {
        const ConvexPolygons& all = compact_.polygons;
        header_.write("\n/* A convex polygon. Its fan is in @_triangles, and has its material and object. */\n");
        const std::array<StructLine, 3> type{
            {{index_type(all.corners.size()), "first_corner", 1, "its vertices are @_corners[first_corner] and on"},
             {index_type(compact_.sources.size()), "first_triangle", 1, "its fan has corner_count - 2 triangles"},
             {index_type(most_corners(all)), "corner_count", 1, "at most $_MAX_CORNERS"}}};
        size_.bytes += all.size() * declare("polygon", type);
        header_.array("@_polygon", "polygons", "", all.size(), [&](TextBuffer& text, PolygonId id) {
            add_c_integers(text, {all.outlines[id].first, compact_.fans_of({id, 1}).first, all.outlines[id].count});
        });
        ids("corners", vertex_index_, all.corners);
    }

    void materials_and_objects() {
        const auto per_triangle = [&](std::string_view name, std::size_t count, std::span<const std::uint32_t> own) {
            std::vector<std::uint32_t> values = compact_.sources;
            for (std::uint32_t& value : values) value = count > 1 ? own[value] : 0;
            ids(name, unsigned_type(count - 1), values);
        };
        per_triangle("triangle_materials", material_count(mesh_), mesh_.triangle_materials);
        header_.array("@_material", "materials", "", material_count(mesh_), [&](TextBuffer& text, std::uint32_t i) {
            const Material material = has_materials(mesh_) ? mesh_.materials[i] : Material{};
            add_c_string(text << '{', material.name);
            add_c_string(text << ',', header_.texture_name(mesh_, material.texture));
            add_c_string(text << ',', header_.texture_name(mesh_, material.alpha_texture));
            add_rounded(text << ',', glm::clamp(material.colour, 0.0F, 1.0F) * 255.0F);
            text << ',' << static_cast<std::uint32_t>(std::lround(std::clamp(material.opacity, 0.0F, 1.0F) * 255))
                 << '}';
        });
        per_triangle("triangle_objects", object_count(mesh_), mesh_.triangle_objects);
        header_.object_names(mesh_);
        size_.bytes += material_count(mesh_) * kMaterialBytes + object_count(mesh_) * kPointerBytes;
    }

    const HeaderWriter& header_;
    const Mesh& mesh_;
    const CompactMesh& compact_;
    IntegerType vertex_index_;
    CompactSize size_;
};

}  // namespace

IntegerType index_type(std::size_t largest) {
    return largest <= 0xFFFF ? IntegerType{"uint16_t", 2} : IntegerType{"uint32_t", 4};
}

IntegerType unsigned_type(std::size_t largest) {
    return largest <= 0xFF ? IntegerType{"uint8_t", 1} : index_type(largest);
}

CompactSize write_compact_header(const HeaderWriter& header, const Mesh& mesh, const CompactMesh& compact,
                                 const CompactNodes& nodes, const Camera& camera) {
    return CompactWriter(header, mesh, compact).write(nodes, camera);
}

void add_compact_box(TextBuffer& text, const FixedGrid& grid, const Box& box) {
    const auto clamped = [](glm::dvec3 steps) { return glm::clamp(steps, -32768.0, 32767.0); };
    add_rounded(text, clamped(glm::floor(grid.to_steps(box.min))));
    add_rounded(text << ',', clamped(glm::ceil(grid.to_steps(box.max))));
}

void add_c_integers(TextBuffer& text, std::initializer_list<std::int64_t> numbers) {
    char separator = '{';
    for (const std::int64_t number : numbers) text << std::exchange(separator, ',') << fmt::format_int(number).c_str();
    text << '}';
}

}  // namespace cleave
