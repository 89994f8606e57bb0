// Runs Assimp in the calling process, which is normally the reader program.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cleave/import/assimp/prepare/3ds.hpp"
#include "cleave/import/common/raw_model.hpp"
#include "cleave/import/from_memory.hpp"

namespace cleave {

struct AssimpInput {
    std::string file_name;  // without its folder, and with its extension in lower case
    std::string_view bytes;
    std::vector<Object3ds> objects_3ds;  // from prepare_3ds
};

// Throws Error with the cause but not the file name. `on_parsed` is called after Assimp has finished and before its
// scene is flattened. Concurrent calls are serialised, because Assimp has one global logger.
RawModel import_with_assimp(const AssimpInput& input, const CompanionFinder& companions,
                            const std::function<void()>& on_parsed = {});

}  // namespace cleave
