#include "cleave/import/load.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <new>

#include "cleave/import/byte_source.hpp"
#include "cleave/import/companions.hpp"
#include "cleave/import/finish.hpp"
#include "cleave/import/from_memory.hpp"
#include "cleave/import/readers.hpp"
#include "cleave/import/recognise.hpp"
#include "cleave/import/text.hpp"
#include "cleave/support/error.hpp"

namespace cleave {
namespace {

struct OwnReader {
    std::string_view extension;
    RawModel (*read)(const ModelSource&);
};

constexpr std::array kOwnReaders{OwnReader{".obj", read_obj}, OwnReader{".off", read_off}, OwnReader{".ply", read_ply},
                                 OwnReader{".stl", read_stl}};

constexpr std::array kZippedFormats{".3mf", ".amf", ".ifczip", ".pk3", ".zae"};

RawModel read_by_extension(const ModelSource& source) {
    const std::string extension = extension_of(source.file_name);
    for (const OwnReader& reader : kOwnReaders) {
        if (reader.extension == extension) return reader.read(source);
    }
    const std::vector<std::string> others = assimp_extensions();
    if (std::find(others.begin(), others.end(), extension) != others.end()) return read_with_assimp(source);
    throw Error(
        fmt::format("{}; a model's name ends in .obj, .stl, .ply, .off, .3ds, .gltf, .glb, .fbx, .dae or the like",
                    extension.empty() ? "has no extension" : "has an unknown extension"));
}

// A file that yields nothing as what its name says may be something else: another kind of model, or none at all.
RawModel read_raw_model(const ModelSource& source) {
    if (source.input.size() == 0) throw Error("is empty");
    std::optional<Recognition> kind;
    const auto misnamed = [&] {
        kind = recognise(source.input);
        const std::string extension = extension_of(source.file_name);
        if (!kind) return false;
        if (kind->is_archive)
            return std::find(kZippedFormats.begin(), kZippedFormats.end(), extension) == kZippedFormats.end();
        return kind->extension.empty() || kind->extension != extension;
    };
    try {
        RawModel raw = read_by_extension(source);
        if (!raw.triangles.empty() || !misnamed()) return raw;
    } catch (const Error&) {
        if (!misnamed()) throw;
    }
    if (kind->extension.empty()) throw Error(fmt::format("is {}", kind->description));
    RawModel raw = read_by_extension(
        {source.file_name + std::string(kind->extension), source.input, source.companions, source.progress});
    raw.warnings.push_back(fmt::format("is {} despite its name, and was read as one", kind->description));
    return raw;
}

// `open` gives the ByteSource.
LoadedModel load_named(const std::filesystem::path& path, const CompanionFinder& companions, Progress* watcher,
                       const auto& open) {
    const std::string prefix = printable(path.string()) + ": ";
    Progress unwatched;
    Progress& progress = watcher != nullptr ? *watcher : unwatched;
    try {
        // The file's bytes are let go before the mesh is made.
        RawModel raw = [&] {
            ByteSource input = open();
            return read_raw_model({path.filename().string(), input, companions, progress});
        }();
        LoadedModel model = finish_model(std::move(raw), path.stem().string(), companions, progress);
        for (std::string& warning : model.warnings) warning.insert(0, prefix);
        return model;
    } catch (const Error& error) {
        throw Error(prefix + error.what());
    } catch (const std::bad_alloc&) {
        throw Error(prefix + "there is not enough memory to read it");
    }
}

}  // namespace

LoadedModel load_model(const std::filesystem::path& path, Progress* progress) {
    return load_named(path, companions_in(path.parent_path()), progress, [&] { return ByteSource(path); });
}

LoadedModel read_model(std::string_view name, std::string_view bytes, const CompanionFinder& companions,
                       Progress* progress) {
    const CompanionFinder none = [](std::string_view) { return std::nullopt; };
    return load_named(name, companions ? companions : none, progress, [&] { return ByteSource::of_memory(bytes); });
}

std::vector<std::string> model_extensions() {
    std::vector<std::string> extensions = assimp_extensions();
    for (const OwnReader& reader : kOwnReaders) extensions.emplace_back(reader.extension);
    std::sort(extensions.begin(), extensions.end());
    extensions.erase(std::unique(extensions.begin(), extensions.end()), extensions.end());
    return extensions;
}

}  // namespace cleave
