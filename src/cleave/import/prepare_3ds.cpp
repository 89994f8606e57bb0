#include "cleave/import/prepare_3ds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <map>
#include <optional>
#include <utility>

#include "cleave/import/binary.hpp"
#include "cleave/import/encoding.hpp"
#include "cleave/support/error.hpp"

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
    const std::size_t size = bytes.size() < kChunkHeaderBytes ? 0 : stored_number<std::uint32_t>(&bytes[2]);
    if (size < kChunkHeaderBytes || size > bytes.size())
        throw Error("is cut short or damaged: a chunk's length does not fit");
    return {stored_number<ChunkId>(bytes.data()), bytes.substr(kChunkHeaderBytes, size - kChunkHeaderBytes)};
}

std::vector<Chunk> chunks_in(std::string_view bytes) {
    std::vector<Chunk> chunks;
    while (bytes.size() >= kChunkHeaderBytes) {
        chunks.push_back(first_chunk(bytes));
        bytes.remove_prefix(kChunkHeaderBytes + chunks.back().body.size());
    }
    return chunks;
}

std::string little_endian(std::uint64_t number, std::size_t size) {
    std::string bytes;
    for (std::size_t i = 0; i < size; ++i) bytes += static_cast<char>(number >> (8 * i));
    return bytes;
}

std::string written(const Chunk& chunk) {
    return little_endian(static_cast<std::uint16_t>(chunk.id), 2) +
           little_endian(chunk.body.size() + kChunkHeaderBytes, 4).append(chunk.body);
}

std::string_view take_3ds_name(std::string_view& body) {
    const std::size_t end = body.find('\0');
    if (end == std::string_view::npos) throw Error("is damaged: a name runs past the end of its chunk");
    const std::string_view name = body.substr(0, end);
    body.remove_prefix(end + 1);
    return name;
}

// The items of a chunk that starts with their count.
std::string_view listed_items(const Chunk& chunk, std::size_t item_bytes, std::string_view object) {
    const std::size_t size = chunk.body.size() < 2 ? 0 : stored_number<std::uint16_t>(chunk.body.data()) * item_bytes;
    if (2 + size > chunk.body.size())
        throw Error(fmt::format("is damaged: a count in the object {} is larger than its chunk", in_quotes(object)));
    return chunk.body.substr(2, size);
}

bool is_invertible_frame(std::string_view body) {
    glm::mat3 axes;
    if (body.size() < 12 * sizeof(float)) return false;
    for (int i = 0; i < 9; ++i) axes[i / 3][i % 3] = stored_number<float>(&body[i * sizeof(float)]);
    return std::isnormal(glm::determinant(axes));
}

constexpr std::uint16_t kNoParent = 0xFFFF;

struct Node3ds {
    ChunkId kind;
    std::size_t id;
    std::uint16_t parent = kNoParent;  // its id
    std::optional<std::size_t> object;
    glm::vec3 pivot{0};
    std::string tracks;
};

// Assimp ignores ids, and finds parents rightly only among nodes that are numbered depth first. If the ids make no
// tree, the order stays, and Assimp guesses.
void number_depth_first(std::vector<Node3ds>& nodes) {
    std::map<std::size_t, std::vector<std::size_t>> children;
    for (std::size_t i = nodes.size(); i-- > 0;) children[nodes[i].parent].push_back(i);

    std::vector<Node3ds> ordered;
    std::vector<std::pair<std::size_t, std::uint16_t>> pending;  // a node, and its parent's new number
    const auto adopt = [&](std::size_t id, std::size_t number) {
        for (const std::size_t child : std::exchange(children[id], {}))
            pending.emplace_back(child, static_cast<std::uint16_t>(number));
    };
    adopt(kNoParent, kNoParent);
    while (!pending.empty()) {
        const auto [node, parent] = pending.back();
        pending.pop_back();
        adopt(nodes[node].id, ordered.size());
        ordered.push_back(nodes[node]);
        ordered.back().parent = parent;
    }
    if (ordered.size() == nodes.size()) nodes = std::move(ordered);
}

class Preparer3ds {
public:
    Prepared3ds prepare(std::string_view bytes) && {
        if (bytes.size() >= 2 && stored_number<ChunkId>(bytes.data()) != ChunkId::file)
            throw Error("is not a 3DS file");
        const std::vector<Chunk> sections = chunks_in(first_chunk(bytes).body);
        std::string body;
        for (const Chunk& section : sections) {
            if (section.id == ChunkId::editor) body += written({section.id, editor(section.body)});
        }
        for (const Chunk& section : sections) {
            if (section.id == ChunkId::keyframer) body += written({section.id, keyframer(section.body)});
        }
        return {written({ChunkId::file, body}), std::move(objects_)};
    }

private:
    struct Namesakes {
        std::vector<std::optional<std::size_t>> objects;  // none for one that cannot be placed
        std::size_t nodes_seen = 0;
    };

    // Assimp knows only the materials that come before an object, so they go first.
    std::string editor(std::string_view body) {
        std::string materials;
        std::string objects;
        for (Chunk chunk : chunks_in(body)) {
            if (chunk.id == ChunkId::material) materials += written(chunk);
            if (chunk.id != ChunkId::object) continue;
            const std::string_view name = take_3ds_name(chunk.body);
            for (const Chunk& part : chunks_in(chunk.body)) {
                if (part.id == ChunkId::mesh) objects += object(name, part.body);
            }
        }
        return materials + objects;
    }

    std::string object(std::string_view name, std::string_view body) {
        constexpr std::size_t kVertexBytes = 12;
        constexpr std::size_t kFaceBytes = 8;  // three indices and some flags
        constexpr std::size_t kUvBytes = 8;
        const std::vector<Chunk> parts = chunks_in(body);
        std::size_t vertices = 0;
        for (const Chunk& part : parts) {
            if (part.id == ChunkId::vertices) vertices += listed_items(part, kVertexBytes, name).size() / kVertexBytes;
        }
        std::string mesh;
        bool placeable = true;
        for (const Chunk& part : parts) {
            // Assimp would move the corners that have no texture coordinates onto the last one that has.
            if (part.id == ChunkId::uvs && listed_items(part, kUvBytes, name).size() < vertices * kUvBytes) continue;
            if (part.id == ChunkId::frame && !is_invertible_frame(part.body)) {
                placeable = false;
                continue;
            }
            mesh += written(part);
            const std::string_view faces = part.id == ChunkId::faces ? listed_items(part, kFaceBytes, name) : "";
            for (std::size_t at = 0; at < faces.size(); at += 2) {
                const std::size_t index = stored_number<std::uint16_t>(&faces[at]);
                if (at % kFaceBytes < 6 && index >= vertices) {
                    throw Error(fmt::format("the vertex index {} is out of range: the object {} has {} vertices", index,
                                            in_quotes(name), vertices));
                }
            }
        }
        // An object with no usable frame is given to no node, and so stays where its vertices are.
        namesakes_[name].objects.push_back(placeable ? std::optional(objects_.size()) : std::nullopt);
        const std::string new_name = object_label(objects_.size());
        objects_.push_back({std::string(name)});
        return written({ChunkId::object, new_name + '\0' + written({ChunkId::mesh, mesh})});
    }

    static std::string object_label(std::size_t number) { return fmt::format("object {}", number); }

    std::string keyframer(std::string_view body) {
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
            header.append(1 + kNodeFlagBytes, '\0').append(little_endian(node.parent, 2));
            bytes += written({node.kind, written({ChunkId::node_header, header}) + node.tracks});
        }
        return bytes;
    }

    Node3ds read_node(const Chunk& chunk, std::size_t number) {
        Node3ds node{chunk.id, number};
        for (Chunk part : chunks_in(chunk.body)) {
            if (part.id == ChunkId::node_header) {
                const std::string_view name = take_3ds_name(part.body);
                if (chunk.id == ChunkId::object_node) node.object = next_object_named(name);
                if (part.body.size() >= kNodeFlagBytes + 2)
                    node.parent = stored_number<std::uint16_t>(&part.body[kNodeFlagBytes]);
            } else if (part.id == ChunkId::node_id && part.body.size() >= 2) {
                node.id = stored_number<std::uint16_t>(part.body.data());
            } else if (part.id == ChunkId::pivot && part.body.size() >= sizeof node.pivot) {
                for (int i = 0; i < 3; ++i) node.pivot[i] = stored_number<float>(&part.body[i * sizeof(float)]);
            } else {
                node.tracks += written(part);
            }
        }
        return node;
    }

    // Nodes of one name take the objects of that name in turn; any more are instances of the last.
    std::optional<std::size_t> next_object_named(std::string_view name) {
        const auto found = namesakes_.find(name);
        if (found == namesakes_.end()) return std::nullopt;
        auto& [objects, seen] = found->second;
        return objects[std::min(seen++, objects.size() - 1)];
    }

    std::vector<Object3ds> objects_;
    std::map<std::string_view, Namesakes> namesakes_;
    std::size_t empty_nodes_ = 0;
};

}  // namespace

Prepared3ds prepare_3ds(std::string_view bytes) { return Preparer3ds().prepare(bytes); }

}  // namespace cleave
