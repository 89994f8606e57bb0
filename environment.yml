# What scripts/run and scripts/test install where there is no apt. conda-forge has no glad 2, stb or Inter; glad 1,
# libgd and the Ubuntu font stand in. The graphics driver and the display are the system's.
name: cleave
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - glm
  - assimp
  - fmt
  - fast_float
  - meshoptimizer
  - pugixml
  - libzip
  - zlib
  - libiconv
  - glfw>=3.4
  - glad
  - imgui
  - vulkan-headers  # which its CMake package asks for
  - libvulkan-loader
  - cli11
  - nlohmann_json
  - libgd
  - font-ttf-ubuntu
  - gtest
