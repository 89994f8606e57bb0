#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>

#include <algorithm>
#include <assimp/DefaultLogger.hpp>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <map>
#include <new>
#include <sstream>

#include "cleave/import/assimp_scene.hpp"
#include "cleave/import/binary.hpp"
#include "cleave/import/child_process.hpp"
#include "cleave/import/encoding.hpp"
#include "cleave/import/prepare_3ds.hpp"
#include "cleave/import/readers.hpp"
#include "cleave/import/text.hpp"
#include "cleave/support/error.hpp"

namespace cleave {
namespace {

// Gives Assimp the model and its companions, and nothing else.
class FilesForAssimp final : public Assimp::IOSystem {
public:
    FilesForAssimp(std::string name, std::string_view bytes, const CompanionFinder& companions)
        : name_(std::move(name)), bytes_(bytes), companions_(companions), total_(bytes.size()) {}

    bool Exists(const char* name) const override { return find(name).has_value(); }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* mode) override {
        const std::optional<std::string_view> bytes = mode[0] == 'r' ? find(name) : std::nullopt;
        if (!bytes) return nullptr;
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size());
    }

private:
    std::optional<std::string_view> find(const std::string& name) const {
        if (name == name_) return bytes_;
        const auto [entry, added] = fetched_.try_emplace(name);
        if (added) {
            lift_child_ration();
            entry->second = companions_(name);
            ration_child(total_ += entry->second ? entry->second->size() : 0);
        }
        return entry->second;
    }

    std::string name_;
    std::string_view bytes_;
    const CompanionFinder& companions_;
    mutable std::size_t total_;
    mutable std::map<std::string, std::optional<std::string>> fetched_;
};

// Several of Assimp's readers drop or move a face with a bad index, and tell only the log.
class BadIndexWatch final : public Assimp::LogStream {
public:
    bool seen = false;

    void write(const char* message) override {
        const std::string line = lower_case(message);
        const auto has = [&](std::string_view words) { return line.find(words) != std::string::npos; };
        const auto any = [&](std::initializer_list<std::string_view> all) {
            return std::any_of(all.begin(), all.end(), has);
        };
        seen |= any({"out-of-range", "out of range", "index overflow"}) && any({"face", "vertex"}) &&
                !any({"bone", "material", "color", "ptag"});
    }
};

// Runs in the child, where the global logger is ours alone.
RawModel import_scene(const ModelSource& source, const std::string& extension, std::string_view bytes,
                      std::span<const Object3ds> objects_3ds) {
    auto* const watch = new BadIndexWatch;  // the logger owns it
    Assimp::DefaultLogger::create("", Assimp::Logger::NORMAL, 0)
        ->attachStream(watch, Assimp::Logger::Warn | Assimp::Logger::Err);

    const std::string name = std::filesystem::path(source.file_name).replace_extension(extension).string();
    Assimp::Importer importer;
    importer.SetIOHandler(new FilesForAssimp(name, bytes, source.companions));  // the importer owns it
    // A file of bones alone would be given triangles that draw them.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    ration_child(bytes.size());
    // No post-processing: its validation refuses a file for faults in animations and cameras, which we do not use.
    const aiScene* const scene = importer.ReadFile(name, 0);
    if (scene == nullptr) {
        const std::string cause = importer.GetErrorString();
        if (cause.find("bad_alloc") != std::string::npos || cause.find("bad_array") != std::string::npos)
            throw std::bad_alloc();
        throw Error("Assimp cannot read it: " + cause);
    }
    if (watch->seen) throw Error("a face has a vertex index that is out of range");
    lift_child_ration();
    return flatten_scene(*scene, extension, objects_3ds);
}

}  // namespace

RawModel read_with_assimp(const ModelSource& source) {
    const std::string extension = extension_of(source.file_name);
    Prepared3ds prepared;
    std::optional<DecodedText> text;
    std::string_view bytes = source.input.all();
    if (extension == ".3ds") {
        prepared = prepare_3ds(bytes);
        if (prepared.objects.empty()) return {};
        bytes = prepared.bytes;
    } else if (extension == ".gltf") {
        bytes = text.emplace(bytes).view();  // its JSON parser stops at a byte-order mark
        const std::string_view json = bytes.substr(0, bytes.find_last_not_of(" \t\r\n") + 1);
        if (json.starts_with('{') && !json.ends_with('}')) throw Error("is cut short inside its JSON");
    } else if (bytes.starts_with("glTF")) {
        constexpr std::size_t kLengthAt = 8;
        if (bytes.size() < kLengthAt + 4 || stored_number<std::uint32_t>(&bytes[kLengthAt]) > bytes.size())
            throw Error("is cut short: it is shorter than its header says");
    }
    return read_in_child([&] { return import_scene(source, extension, bytes, prepared.objects); }, source.progress);
}

std::vector<std::string> assimp_extensions() {
    std::string list;  // "*.3ds;*.obj"
    Assimp::Importer().GetExtensionList(list);
    std::vector<std::string> extensions;
    std::istringstream patterns(lower_case(list));
    // Of one such as "*.mesh.xml", only the last part is an extension.
    for (std::string pattern; std::getline(patterns, pattern, ';');) extensions.push_back(extension_of(pattern));
    return extensions;
}

}  // namespace cleave
