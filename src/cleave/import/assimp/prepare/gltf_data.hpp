// The binary data of a glTF file. Besides Error, all of this throws nlohmann::json::exception where the JSON has the
// wrong shape.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <vector>

#include "cleave/import/from_memory.hpp"

namespace cleave {

using GltfJson = nlohmann::json;

inline constexpr std::size_t kGltfFloat = 5126;  // a componentType

// Returns a count, an offset or an index, which is at most kMaxFileBytes.
std::size_t gltf_size(const GltfJson& number);

// Collects all the data in one buffer, and changes the document's buffer views to match.
class GltfData {
public:
    // Loads the buffers, and decodes the views that EXT_meshopt_compression holds. `body` is a GLB's binary chunk.
    GltfData(GltfJson& document, std::string_view body, const CompanionFinder& companions);

    // Returns an accessor's elements, with any sparse ones in place. It must have one of these types, such as "VEC3".
    // Integers are scaled to at most 1 if the accessor or `normalised` says so.
    std::vector<float> read(const GltfJson& accessor, std::initializer_list<std::string_view> types, bool normalised);
    // Stores the elements, and returns an accessor for them.
    GltfJson accessor_for(std::span<const float> values, const std::string& type);

    std::string take_buffer() && { return std::move(buffer_); }

private:
    struct Extent {
        std::size_t first;
        std::size_t size;
    };

    Extent append(std::string_view bytes);
    void check_growth(std::size_t bytes) const;
    Extent load_buffer(const GltfJson& id);
    Extent locate(const GltfJson& view);
    Extent decompress(const GltfJson& compressed);
    template <class Value>
    std::vector<Value> read_elements(const GltfJson& place, const GltfJson& component_type, std::size_t count,
                                     std::size_t width, bool normalised) const;

    GltfJson& document_;
    std::string_view body_;
    const CompanionFinder& companions_;
    std::string buffer_;
    std::size_t loaded_bytes_ = 0;
    std::map<std::string, Extent> loaded_;  // by the buffer's index or, in glTF 1, its name
};

}  // namespace cleave
