#pragma once

#include <map>
#include <memory>

#include "scene/shared.hpp"

namespace cleave {

// What was uploaded for each shared value, kept for as long as the value lives.
template <class Uploaded>
class UploadCache {
public:
    template <class T, class Upload>
    const Uploaded& get(const Shared<T>& value, const Upload& upload) {
        auto found = entries_.find(value.get());
        // A new value may have the address of a dead one.
        if (found != entries_.end() && found->second.value.expired()) {
            entries_.erase(found);
            found = entries_.end();
        }
        if (found == entries_.end()) found = entries_.emplace(value.get(), Entry{value, upload(*value)}).first;
        return found->second.uploaded;
    }

    void drop_dead() {
        std::erase_if(entries_, [](const auto& entry) { return entry.second.value.expired(); });
    }

private:
    struct Entry {
        std::weak_ptr<const void> value;
        Uploaded uploaded;
    };
    std::map<const void*, Entry> entries_;
};

}  // namespace cleave
