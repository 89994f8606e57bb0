#include "support/scratch_folder.hpp"

#include <fstream>
#include <random>
#include <sstream>

namespace cleave::testing {

ScratchFolder::ScratchFolder() {
    std::random_device entropy;
    do {
        path_ = std::filesystem::temp_directory_path() / ("cleave-test-" + std::to_string(entropy()));
    } while (!std::filesystem::create_directory(path_));
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(const std::filesystem::path& name, std::string_view bytes) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
}

std::string ScratchFolder::read(const std::filesystem::path& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(path_ / name, std::ios::binary).rdbuf();
    return bytes.str();
}

}  // namespace cleave::testing
