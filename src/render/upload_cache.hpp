#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <memory>

#include "cleave/support/shared.hpp"
#include "render/gl.hpp"

namespace cleave {

// Caches what was uploaded from some shared values, for as long as all of them live.
template <class Uploaded>
class UploadCache {
public:
    // Any of them may be null.
    using Sources = std::array<Shared<void>, 4>;

    // Calls `upload` if the sources are new. If that fails, this throws Error and the next call tries again.
    template <class Upload>
    Uploaded& get(const Sources& sources, const Upload& upload) {
        Key key{};
        std::ranges::transform(sources, key.begin(), [](const Shared<void>& source) { return source.get(); });
        auto found = entries_.find(key);
        // A new value may reuse the address of one that was freed.
        if (found != entries_.end() && expired(*found)) {
            entries_.erase(found);
            found = entries_.end();
        }
        if (found == entries_.end()) {
            Entry entry{{sources[0], sources[1], sources[2], sources[3]}, upload()};
            throw_if_gl_failed();
            found = entries_.emplace(key, std::move(entry)).first;
        }
        return found->second.uploaded;
    }

    void release_unused() { std::erase_if(entries_, expired); }

private:
    using Key = std::array<const void*, 4>;
    struct Entry {
        std::array<std::weak_ptr<const void>, 4> sources;
        Uploaded uploaded;
    };

    static bool expired(const std::pair<const Key, Entry>& entry) {
        for (std::size_t i = 0; i < entry.first.size(); ++i) {
            if (entry.first[i] != nullptr && entry.second.sources[i].expired()) return true;
        }
        return false;
    }

    std::map<Key, Entry> entries_;
};

}  // namespace cleave
