// Writes a tree as a C header of small integers, for a machine with little memory and no floating point.
#pragma once

#include "cleave/geometry/camera.hpp"
#include "paint/draw_list.hpp"
#include "writers/compact_mesh.hpp"
#include "writers/tree_header.hpp"

namespace cleave {

struct IntegerType {
    std::string_view name;
    std::size_t bytes;
};

inline constexpr IntegerType kInt16{"int16_t", 2};
inline constexpr IntegerType kInt32{"int32_t", 4};

// Returns the narrowest unsigned type that holds the value: 16 or 32 bits for an index, and 8 bits too for others.
IntegerType index_type(std::size_t largest);
IntegerType unsigned_type(std::size_t largest);

// One line of a C struct, such as "int16_t min[3], max[3]; /* its box */".
struct StructLine {
    IntegerType type;
    std::string_view names;
    std::size_t integers;
    std::string_view comment;
};

// What a kind of tree adds to a compact header.
struct CompactNodes {
    using Painter = std::function<DrawList(const Viewpoint&)>;

    std::string_view comment;  // above the node's type
    std::vector<StructLine> type;
    std::size_t count = 0;
    RowWriter row;
    std::vector<std::pair<std::string_view, std::size_t>> defines;
    std::vector<TriangleId> references;  // empty if the nodes have ranges of the triangles themselves
    // Orders CompactMesh::rounded as a painter that reads the header does. It is empty if the nodes have no planes.
    Painter order;
};

// What the arrays take on a machine with 32-bit pointers, apart from names.
struct CompactSize {
    std::size_t bytes = 0;
    std::size_t triangle_bytes = 0;  // of those, the triangles' indices, which a painter of polygons does not need
};

// `mesh` is the model, for its materials and objects.
CompactSize write_compact_header(const HeaderWriter& header, const Mesh& mesh, const CompactMesh& compact,
                                 const CompactNodes& nodes, const Camera& camera);

// Adds the box as two initialisers of int16_t[3]. They hold all that the box held before rounding.
void add_compact_box(TextBuffer& text, const FixedGrid& grid, const Box& box);

// Adds the initialiser of an array.
void add_c_integers(TextBuffer& text, std::initializer_list<std::int64_t> numbers);

}  // namespace cleave
