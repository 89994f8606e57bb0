#include "cleave/import/assimp/prepare/gltf_data.hpp"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <limits>

#include "cleave/file/binary.hpp"
#include "cleave/import/assimp/prepare/prepare.hpp"
#include "cleave/import/common/indices.hpp"
#include "cleave/import/common/limits.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/printable.hpp"

namespace cleave {
namespace {

constexpr std::size_t kMaxGltfStride = 256;

std::size_t size_or_zero(const GltfJson& object, const char* key) {
    return object.contains(key) ? gltf_size(object.at(key)) : 0;
}

std::size_t gltf_width(const std::string& type) {
    static const std::map<std::string, std::size_t> widths{{"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    return widths.at(type);
}

// Calls `use` with a value of the type that OpenGL gives this number.
void with_component_type(std::size_t code, const auto& use) {
    switch (code) {
        case 5120: return use(std::int8_t{});
        case 5121: return use(std::uint8_t{});
        case 5122: return use(std::int16_t{});
        case 5123: return use(std::uint16_t{});
        case 5125: return use(std::uint32_t{});
        case kGltfFloat: return use(float{});
        default: throw Error(fmt::format("an accessor has the unknown component type {}", code));
    }
}

std::string decode_data_uri(std::string_view uri) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    constexpr std::string_view kMark = ";base64,";
    const std::size_t start = uri.find(kMark);
    if (start == uri.npos) throw Error("an embedded buffer is not in base64");
    std::string bytes;
    unsigned bits = 0;
    unsigned count = 0;
    for (const char letter : uri.substr(start + kMark.size())) {
        if (letter == '=') break;
        const std::size_t digit = kDigits.find(letter);
        if (digit == kDigits.npos) throw Error("an embedded buffer is not in base64");
        bits = bits << 6 | static_cast<unsigned>(digit);
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes += static_cast<char>(bits >> count);
    }
    return bytes;
}

}  // namespace

std::size_t gltf_size(const GltfJson& number) {
    if (!number.is_number_unsigned() || number.get<std::uint64_t>() > kMaxFileBytes)
        throw Error(in_quotes(number.dump()) + " is not a count, an offset or an index");
    return number.get<std::size_t>();
}

GltfData::GltfData(GltfJson& document, std::string_view body, const CompanionFinder& companions)
    : document_(document), body_(body), companions_(companions) {
    if (!document.contains("bufferViews")) return;
    const GltfJson::json_pointer compressed("/extensions/EXT_meshopt_compression");
    for (GltfJson& view : document["bufferViews"]) {
        const Extent extent = view.contains(compressed) ? decompress(view.at(compressed)) : locate(view);
        view.erase("extensions");
        // In glTF 1, everything is referred to by name.
        view["buffer"] = view.at("buffer").is_string() ? GltfJson(kGltfBufferName) : GltfJson(0);
        view["byteOffset"] = extent.first;
        view["byteLength"] = extent.size;
    }
}

GltfData::Extent GltfData::append(std::string_view bytes) {
    check_growth(bytes.size());
    buffer_.append(-buffer_.size() % sizeof(float), '\0').append(bytes);
    return {buffer_.size() - bytes.size(), bytes.size()};
}

void GltfData::check_growth(std::size_t bytes) const {
    enforce_limit(buffer_.size() + bytes, max_unpacked_bytes(loaded_bytes_), "bytes once it is unpacked");
}

GltfData::Extent GltfData::load_buffer(const GltfJson& id) {
    if (const auto known = loaded_.find(id.dump()); known != loaded_.end()) return known->second;
    const GltfJson& buffers = document_.at("buffers");
    const GltfJson& buffer = id.is_string() ? buffers.at(id.get<std::string>()) : buffers.at(gltf_size(id));
    std::optional<std::string> bytes;
    if (buffer.contains("uri") && id != "binary_glTF") {
        const auto& uri = buffer.at("uri").get_ref<const std::string&>();
        bytes = uri.starts_with("data:") ? decode_data_uri(uri) : companions_(uri);
        if (!bytes) throw Error("its buffer " + in_quotes(uri) + " was not found or cannot be read");
    }
    const std::string_view data = bytes ? *bytes : std::exchange(body_, {});
    loaded_bytes_ += data.size();
    return loaded_[id.dump()] = append(data);
}

GltfData::Extent GltfData::locate(const GltfJson& view) {
    const Extent buffer = load_buffer(view.at("buffer"));
    const Extent part{size_or_zero(view, "byteOffset"), size_or_zero(view, "byteLength")};
    if (part.first + part.size > buffer.size) {
        throw Error(fmt::format("is cut short: a buffer has {} bytes of the {} that are needed", buffer.size,
                                part.first + part.size));
    }
    return {buffer.first + part.first, part.size};
}

GltfData::Extent GltfData::decompress(const GltfJson& compressed) {
    const Extent source = locate(compressed);
    const std::size_t count = gltf_size(compressed.at("count"));
    const std::size_t stride = gltf_size(compressed.at("byteStride"));
    const std::string mode = compressed.at("mode");
    const std::string filter = compressed.value("filter", "NONE");

    // meshoptimizer only asserts these conditions.
    const bool of_indices = (stride == 2 || stride == 4) && filter == "NONE";
    int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = nullptr;
    if (mode == "ATTRIBUTES" && stride % 4 == 0 && stride <= kMaxGltfStride) decode = meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES" && of_indices && count % 3 == 0) decode = meshopt_decodeIndexBuffer;
    if (mode == "INDICES" && of_indices) decode = meshopt_decodeIndexSequence;
    void (*unfilter)(void*, std::size_t, std::size_t) = nullptr;
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) unfilter = meshopt_decodeFilterOct;
    if (filter == "QUATERNION" && stride == 8) unfilter = meshopt_decodeFilterQuat;
    if (filter == "EXPONENTIAL") unfilter = meshopt_decodeFilterExp;
    if (decode == nullptr || (unfilter == nullptr && filter != "NONE") || count == 0 || stride == 0)
        throw Error("its EXT_meshopt_compression has an invalid mode, filter, stride or count");

    check_growth(count * stride);
    std::vector<unsigned char> decoded(count * stride);
    const auto* const bytes = reinterpret_cast<const unsigned char*>(buffer_.data() + source.first);
    if (decode(decoded.data(), count, stride, bytes, source.size) != 0)
        throw Error(fmt::format("its EXT_meshopt_compression data cannot be decoded; {}", kExportAdvice));
    if (unfilter != nullptr) unfilter(decoded.data(), count, stride);
    return append({reinterpret_cast<const char*>(decoded.data()), decoded.size()});
}

// `place` has a bufferView, and perhaps a byteOffset.
template <class Value>
std::vector<Value> GltfData::read_elements(const GltfJson& place, const GltfJson& component_type, std::size_t count,
                                           std::size_t width, bool normalised) const {
    const GltfJson& view = document_.at("bufferViews").at(gltf_size(place.at("bufferView")));
    const std::size_t offset = size_or_zero(place, "byteOffset");
    std::vector<Value> values;
    with_component_type(gltf_size(component_type), [&]<class Component>(Component) {
        const std::size_t size = width * sizeof(Component);
        const std::size_t stride = std::max(size_or_zero(view, "byteStride"), size);
        if (stride > kMaxGltfStride ||
            (count > 0 && offset + (count - 1) * stride + size > size_or_zero(view, "byteLength")))
            throw Error("an accessor reaches beyond its buffer view");
        const std::size_t first = size_or_zero(view, "byteOffset") + offset;
        values.reserve(count * width);
        for (std::size_t element = 0; element < count; ++element) {
            for (std::size_t i = 0; i < width; ++i) {
                const char* const at = &buffer_[first + element * stride + i * sizeof(Component)];
                values.push_back(static_cast<Value>(load_unaligned<Component>(at)));
            }
        }
        if (!normalised || !std::is_integral_v<Component>) return;
        constexpr auto kLargest = static_cast<Value>(std::numeric_limits<Component>::max());
        for (Value& value : values) value = std::max<Value>(value / kLargest, -1);
    });
    return values;
}

std::vector<float> GltfData::read(const GltfJson& accessor, std::initializer_list<std::string_view> types,
                                  bool normalised) {
    const std::string type = accessor.at("type");
    if (std::ranges::count(types, type) == 0)
        throw Error(fmt::format("an accessor has the type {} where {} is needed", in_quotes(type), *types.begin()));
    const std::size_t width = gltf_width(type);
    const std::size_t count = gltf_size(accessor.at("count"));
    const GltfJson& component_type = accessor.at("componentType");
    normalised = normalised || accessor.value("normalized", false);

    std::vector<float> values;
    if (accessor.contains("bufferView"))
        values = read_elements<float>(accessor, component_type, count, width, normalised);
    check_growth(count * width * sizeof(float));
    values.resize(count * width);
    if (!accessor.contains("sparse")) return values;

    const GltfJson& sparse = accessor.at("sparse");
    const GltfJson& places = sparse.at("indices");
    const auto indices =
        read_elements<double>(places, places.at("componentType"), gltf_size(sparse.at("count")), 1, false);
    const auto changed = read_elements<float>(sparse.at("values"), component_type, indices.size(), width, normalised);
    for (std::size_t i = 0; i < indices.size(); ++i)
        std::copy_n(&changed[i * width], width, &values[checked_index(indices[i], count) * width]);
    return values;
}

GltfJson GltfData::accessor_for(std::span<const float> values, const std::string& type) {
    std::string bytes;
    bytes.reserve(values.size_bytes());
    for (const float value : values) bytes += little_endian_bytes(value);
    const Extent extent = append(bytes);
    GltfJson& views = document_["bufferViews"];
    views.push_back({{"buffer", 0}, {"byteOffset", extent.first}, {"byteLength", extent.size}});
    return {{"bufferView", views.size() - 1},
            {"componentType", kGltfFloat},
            {"count", values.size() / gltf_width(type)},
            {"type", type}};
}

}  // namespace cleave
