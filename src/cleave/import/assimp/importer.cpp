#include "cleave/import/assimp/importer.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <fmt/format.h>

#include <algorithm>
#include <assimp/DefaultLogger.hpp>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <exception>
#include <map>
#include <mutex>
#include <new>
#include <thread>

#include "cleave/import/assimp/flatten_scene.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/ascii.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/text.hpp"

namespace cleave {
namespace {

constexpr std::size_t kMaxAssimpErrorBytes = 400;

// A virtual file system that lets Assimp open only the model and its companion files.
class AssimpFileSystem final : public Assimp::IOSystem {
public:
    // `bytes` are those of the file `name`, unless `file` has others.
    AssimpFileSystem(std::string name, std::string_view bytes, const PreparedFile& file,
                     const CompanionFinder& companions)
        : name_(std::move(name)),
          bytes_(file.bytes ? *file.bytes : bytes),
          gltf_buffer_(file.gltf_buffer),
          companions_(companions) {}

    bool Exists(const char* name) const override { return find(name).has_value(); }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* mode) override {
        const std::optional<std::string_view> bytes = mode[0] == 'r' ? find(name) : std::nullopt;
        if (!bytes) return nullptr;
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size());
    }

    // Assimp would swallow an exception from the finder, such as Cancelled, so it is stored until Assimp has returned.
    void rethrow_failure() const {
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    std::optional<std::string_view> find(const std::string& name) const {
        if (name == name_) return bytes_;
        if (name == kGltfBufferName) return gltf_buffer_;
        const auto [entry, added] = fetched_.try_emplace(name);
        try {
            if (added && !failure_) entry->second = companions_(name);
        } catch (...) {
            failure_ = std::current_exception();
        }
        return entry->second;
    }

    std::string name_;
    std::string_view bytes_;
    std::string_view gltf_buffer_;
    const CompanionFinder& companions_;
    mutable std::map<std::string, std::optional<std::string>> fetched_;
    mutable std::exception_ptr failure_;
};

// Several of Assimp's importers drop or alter a face with a bad index, and only log it. This listens to the log for its
// lifetime and then restores the logger, since the host program may use Assimp too.
class BadIndexListener final : public Assimp::LogStream {
public:
    BadIndexListener() {
        if (owns_logger_) Assimp::DefaultLogger::create("", Assimp::Logger::NORMAL, 0);
        Assimp::DefaultLogger::get()->attachStream(this, kSeverities);
    }
    ~BadIndexListener() override {
        Assimp::DefaultLogger::get()->detachStream(this, kSeverities);
        if (owns_logger_) Assimp::DefaultLogger::kill();
    }

    bool seen() const { return seen_; }

    void write(const char* message) override {
        if (std::this_thread::get_id() != thread_) return;
        const std::string line = lower_case(message);
        const auto has = [&](std::string_view words) { return line.find(words) != std::string::npos; };
        const auto any = [&](std::initializer_list<std::string_view> all) {
            return std::any_of(all.begin(), all.end(), has);
        };
        seen_ |= any({"out-of-range", "out of range", "index overflow"}) && any({"face", "vertex"}) &&
                 !any({"bone", "material", "color", "ptag"});
    }

private:
    static constexpr unsigned kSeverities = Assimp::Logger::Warn | Assimp::Logger::Err;

    bool owns_logger_ = Assimp::DefaultLogger::isNullLogger();
    std::thread::id thread_ = std::this_thread::get_id();
    bool seen_ = false;
};

}  // namespace

RawModel import_with_assimp(const AssimpInput& input, const CompanionFinder& companions,
                            const std::function<void()>& on_parsed) {
    static std::mutex log_mutex;
    const std::lock_guard lock(log_mutex);
    BadIndexListener listener;

    const PreparedFile file = prepare_for_assimp(extension_of(input.file_name), input.bytes, companions);
    const std::string name = std::filesystem::path(input.file_name).replace_extension(file.extension).string();
    Assimp::Importer importer;
    auto* const files = new AssimpFileSystem(name, input.bytes, file, companions);  // the importer owns it
    importer.SetIOHandler(files);
    // Otherwise Assimp generates a placeholder mesh for a file that holds only a skeleton.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    // Post-processing is off, because its validation rejects files for faults in animations and cameras, which are not
    // used.
    const aiScene* const scene = importer.ReadFile(name, 0);
    files->rethrow_failure();
    if (scene == nullptr) {
        const std::string cause = importer.GetErrorString();
        if (cause.find("bad_alloc") != std::string::npos || cause.find("bad_array") != std::string::npos)
            throw std::bad_alloc();
        throw Error(
            fmt::format("Assimp cannot read it ({}); {}", shortened(cause, kMaxAssimpErrorBytes), kExportAdvice));
    }
    if (listener.seen()) throw Error("a face has a vertex index that is out of range");
    if (on_parsed) on_parsed();
    RawModel raw = flatten_scene(*scene, file, input.objects_3ds);
    raw.curved_surfaces = file.curved_surfaces;
    raw.warnings.insert(raw.warnings.begin(), file.warnings.begin(), file.warnings.end());
    // Assimp passes over what it does not know, so the file need not be empty.
    if (raw.triangles.empty() && raw.lines_and_points + raw.curved_surfaces == 0)
        throw Error(fmt::format("has no triangles that Assimp can read; {}", kExportAdvice));
    return raw;
}

}  // namespace cleave
