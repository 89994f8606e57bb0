#include "cleave/import/assimp/prepare/3ds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <map>
#include <optional>
#include <utility>

#include "cleave/file/binary.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/printable.hpp"

namespace cleave {
namespace {

enum class ChunkId : std::uint16_t {
    file = 0x4D4D,
    editor = 0x3D3D,
    object = 0x4000,
    mesh = 0x4100,
    vertices = 0x4110,
    faces = 0x4120,
    uvs = 0x4140,
    frame = 0x4160,
    material = 0xAFFF,
    keyframer = 0xB000,
    object_node = 0xB002,
    last_node = 0xB007,
    node_header = 0xB010,
    pivot = 0xB013,
    node_id = 0xB030,
};

constexpr std::size_t kChunkHeaderBytes = 6;
constexpr std::size_t kNodeFlagBytes = 4;  // between a node's name and its parent

struct Chunk {
    ChunkId id;
    std::string_view body;
};

Chunk first_chunk(std::string_view bytes) {
    const std::size_t size = bytes.size() < kChunkHeaderBytes ? 0 : load_unaligned<std::uint32_t>(&bytes[2]);
    if (size < kChunkHeaderBytes || size > bytes.size())
        throw Error("is cut short or damaged: a chunk's length does not fit");
    return {load_unaligned<ChunkId>(bytes.data()), bytes.substr(kChunkHeaderBytes, size - kChunkHeaderBytes)};
}

std::vector<Chunk> chunks_in(std::string_view bytes) {
    std::vector<Chunk> chunks;
    while (bytes.size() >= kChunkHeaderBytes) {
        chunks.push_back(first_chunk(bytes));
        bytes.remove_prefix(kChunkHeaderBytes + chunks.back().body.size());
    }
    return chunks;
}

std::string serialise(const Chunk& chunk) {
    const auto size = static_cast<std::uint32_t>(chunk.body.size() + kChunkHeaderBytes);
    return little_endian_bytes(chunk.id).append(little_endian_bytes(size)).append(chunk.body);
}

std::string_view parse_3ds_name(std::string_view& body) {
    const std::size_t end = body.find('\0');
    if (end == std::string_view::npos) throw Error("is damaged: a name runs past the end of its chunk");
    const std::string_view name = body.substr(0, end);
    body.remove_prefix(end + 1);
    return name;
}

// The items of a chunk that starts with their count.
std::string_view listed_items(const Chunk& chunk, std::size_t item_bytes, std::string_view object) {
    const std::size_t size = chunk.body.size() < 2 ? 0 : load_unaligned<std::uint16_t>(chunk.body.data()) * item_bytes;
    if (2 + size > chunk.body.size())
        throw Error(fmt::format("is damaged: a count in the object {} is larger than its chunk", in_quotes(object)));
    return chunk.body.substr(2, size);
}

bool is_invertible_frame(std::string_view body) {
    glm::mat3 axes;
    if (body.size() < 12 * sizeof(float)) return false;
    for (int i = 0; i < 9; ++i) axes[i / 3][i % 3] = load_unaligned<float>(&body[i * sizeof(float)]);
    return std::isnormal(glm::determinant(axes));
}

constexpr std::uint16_t kNoParent = 0xFFFF;

struct Node3ds {
    ChunkId kind;
    std::size_t id;
    std::uint16_t parent = kNoParent;  // the parent's id
    std::optional<std::size_t> object;
    glm::vec3 pivot{0};
    std::string tracks;
};

// Assimp ignores node ids, and resolves parents correctly only if the nodes are in depth-first order. If the ids do not
// form a tree, the order is left unchanged.
void number_depth_first(std::vector<Node3ds>& nodes) {
    std::map<std::size_t, std::vector<std::size_t>> children;
    for (std::size_t i = nodes.size(); i-- > 0;) children[nodes[i].parent].push_back(i);

    std::vector<Node3ds> ordered;
    std::vector<std::pair<std::size_t, std::uint16_t>> pending;  // a node, and its parent's new number
    const auto push_children = [&](std::size_t id, std::size_t number) {
        for (const std::size_t child : std::exchange(children[id], {}))
            pending.emplace_back(child, static_cast<std::uint16_t>(number));
    };
    push_children(kNoParent, kNoParent);
    while (!pending.empty()) {
        const auto [node, parent] = pending.back();
        pending.pop_back();
        push_children(nodes[node].id, ordered.size());
        ordered.push_back(nodes[node]);
        ordered.back().parent = parent;
    }
    if (ordered.size() == nodes.size()) nodes = std::move(ordered);
}

class Preparer3ds {
public:
    Prepared3ds prepare(std::string_view bytes) && {
        if (bytes.size() >= 2 && load_unaligned<ChunkId>(bytes.data()) != ChunkId::file)
            throw Error("is not a 3DS file");
        const std::vector<Chunk> sections = chunks_in(first_chunk(bytes).body);
        std::string body;
        for (const Chunk& section : sections) {
            if (section.id == ChunkId::editor) body += serialise({section.id, rewrite_editor(section.body)});
        }
        for (const Chunk& section : sections) {
            if (section.id == ChunkId::keyframer) body += serialise({section.id, rewrite_keyframer(section.body)});
        }
        return {serialise({ChunkId::file, body}), std::move(objects_)};
    }

private:
    struct ObjectsWithName {
        std::vector<std::optional<std::size_t>> objects;  // nothing for an object whose local frame is singular
        std::size_t nodes_seen = 0;
    };

    // Rewrites the editor chunk. Assimp resolves only materials that precede an object, so all materials are moved to
    // the front.
    std::string rewrite_editor(std::string_view body) {
        std::string materials;
        std::string objects;
        for (Chunk chunk : chunks_in(body)) {
            if (chunk.id == ChunkId::material) materials += serialise(chunk);
            if (chunk.id != ChunkId::object) continue;
            const std::string_view name = parse_3ds_name(chunk.body);
            for (const Chunk& part : chunks_in(chunk.body)) {
                if (part.id == ChunkId::mesh) objects += rewrite_object(name, part.body);
            }
        }
        return materials + objects;
    }

    std::string rewrite_object(std::string_view name, std::string_view body) {
        constexpr std::size_t kVertexBytes = 12;
        constexpr std::size_t kFaceBytes = 8;  // three indices and some flags
        constexpr std::size_t kUvBytes = 8;
        const std::vector<Chunk> parts = chunks_in(body);
        std::size_t vertices = 0;
        for (const Chunk& part : parts) {
            if (part.id == ChunkId::vertices) vertices += listed_items(part, kVertexBytes, name).size() / kVertexBytes;
        }
        std::string mesh;
        bool has_valid_frame = true;
        for (const Chunk& part : parts) {
            // If there are too few texture coordinates, Assimp clamps the vertex indices to their count, so they are
            // dropped.
            if (part.id == ChunkId::uvs && listed_items(part, kUvBytes, name).size() < vertices * kUvBytes) continue;
            if (part.id == ChunkId::frame && !is_invertible_frame(part.body)) {
                has_valid_frame = false;
                continue;
            }
            mesh += serialise(part);
            const std::string_view faces = part.id == ChunkId::faces ? listed_items(part, kFaceBytes, name) : "";
            for (std::size_t at = 0; at < faces.size(); at += 2) {
                const std::size_t index = load_unaligned<std::uint16_t>(&faces[at]);
                if (at % kFaceBytes < 6 && index >= vertices) {
                    throw Error(fmt::format("the vertex index {} is out of range: the object {} has {} vertices", index,
                                            in_quotes(name), vertices));
                }
            }
        }
        // An object with a singular local frame is attached to no node, so its vertices are used as they are.
        objects_by_name_[name].objects.push_back(has_valid_frame ? std::optional(objects_.size()) : std::nullopt);
        const std::string new_name = object_label(objects_.size());
        objects_.push_back({std::string(name)});
        return serialise({ChunkId::object, new_name + '\0' + serialise({ChunkId::mesh, mesh})});
    }

    static std::string object_label(std::size_t number) { return fmt::format("object {}", number); }

    std::string rewrite_keyframer(std::string_view body) {
        std::vector<Node3ds> nodes;
        for (const Chunk& chunk : chunks_in(body)) {
            if (chunk.id > ChunkId::keyframer && chunk.id <= ChunkId::last_node)
                nodes.push_back(read_node(chunk, nodes.size()));
        }
        number_depth_first(nodes);
        std::string bytes;
        for (const Node3ds& node : nodes) {
            if (node.object) objects_[*node.object].pivots.push_back(node.pivot);
            std::string header = node.object ? object_label(*node.object) : fmt::format("node {}", empty_nodes_++);
            header.append(1 + kNodeFlagBytes, '\0').append(little_endian_bytes(node.parent));
            bytes += serialise({node.kind, serialise({ChunkId::node_header, header}) + node.tracks});
        }
        return bytes;
    }

    Node3ds read_node(const Chunk& chunk, std::size_t number) {
        Node3ds node{chunk.id, number};
        for (Chunk part : chunks_in(chunk.body)) {
            if (part.id == ChunkId::node_header) {
                const std::string_view name = parse_3ds_name(part.body);
                if (chunk.id == ChunkId::object_node) node.object = next_object_named(name);
                if (part.body.size() >= kNodeFlagBytes + 2)
                    node.parent = load_unaligned<std::uint16_t>(&part.body[kNodeFlagBytes]);
            } else if (part.id == ChunkId::node_id && part.body.size() >= 2) {
                node.id = load_unaligned<std::uint16_t>(part.body.data());
            } else if (part.id == ChunkId::pivot && part.body.size() >= sizeof node.pivot) {
                for (int i = 0; i < 3; ++i) node.pivot[i] = load_unaligned<float>(&part.body[i * sizeof(float)]);
            } else {
                node.tracks += serialise(part);
            }
        }
        return node;
    }

    // Nodes that share a name are matched to the objects of that name in order. Any further nodes instance the last
    // one.
    std::optional<std::size_t> next_object_named(std::string_view name) {
        const auto found = objects_by_name_.find(name);
        if (found == objects_by_name_.end()) return std::nullopt;
        auto& [objects, seen] = found->second;
        return objects[std::min(seen++, objects.size() - 1)];
    }

    std::vector<Object3ds> objects_;
    std::map<std::string_view, ObjectsWithName> objects_by_name_;
    std::size_t empty_nodes_ = 0;
};

}  // namespace

Prepared3ds prepare_3ds(std::string_view bytes) { return Preparer3ds().prepare(bytes); }

}  // namespace cleave
