// Rewrites a file into a form that Assimp reads correctly, and notes what Assimp would not tell. This runs beside
// Assimp, under the same limits. Every function throws Error with the cause but not the file name.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cleave/import/from_memory.hpp"

namespace cleave {

// Ends the refusal of a file that may well be sound.
inline constexpr std::string_view kExportAdvice = "if another program opens it, export it from there as glTF 2 or OBJ";

// The name of the one buffer that a prepared glTF file has.
inline constexpr std::string_view kGltfBufferName = "cleave-buffer";

struct PreparedFile {
    std::string extension;             // of the format that Assimp is to read
    std::optional<std::string> bytes;  // nothing if Assimp can read the file as it is
    std::string gltf_buffer;
    // The stored weight of each FBX blend shape channel, by name. Assimp reports 1 for nearly all of them.
    std::multimap<std::string, float> fbx_morph_weights;
    std::size_t curved_surfaces = 0;
    std::vector<std::string> warnings;
};

// `extension` is in lower case.
PreparedFile prepare_for_assimp(const std::string& extension, std::string_view bytes,
                                const CompanionFinder& companions);

// Gives JSON with a single buffer, in which nothing is compressed and the vertices are floats. Instances are nodes, and
// each joint has a name of its own.
PreparedFile prepare_gltf(std::string_view bytes, bool binary, const CompanionFinder& companions);

// Gives a plain ZIP archive in which one part holds every object.
std::string prepare_3mf(std::string_view bytes);

// Gives UTF-8, with no white space around any element's text.
std::string prepare_collada(std::string_view bytes);

// Gives the XML of a plain or zipped file, in which no instance has a rotation.
std::string prepare_amf(std::string_view bytes);

// Searches for a few keywords, and changes nothing.
PreparedFile inspect_fbx(std::string_view bytes);

}  // namespace cleave
