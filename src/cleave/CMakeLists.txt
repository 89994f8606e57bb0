cleave_sources(sources .)
add_library(cleave STATIC ${sources})
add_library(cleave::cleave ALIAS cleave)
cleave_configure(cleave)
set_target_properties(cleave PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
target_compile_options(cleave PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
target_include_directories(cleave PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
target_link_libraries(cleave
    PUBLIC glm::glm
    PRIVATE assimp::assimp TBB::tbb fmt::fmt $<BUILD_INTERFACE:FastFloat::fast_float>)

# Each vector kernel is compiled a second time, for AVX2: see support/simd.hpp.
list(FILTER sources INCLUDE REGEX "_kernel\\.cpp$")
foreach(kernel IN LISTS sources)
    cmake_path(GET kernel STEM name)
    set(wide ${CMAKE_CURRENT_BINARY_DIR}/${name}_avx2.cpp)
    file(CONFIGURE OUTPUT ${wide} CONTENT "#define CLEAVE_KERNEL_FOR_AVX2\n#include \"${kernel}\"\n")
    target_sources(cleave PRIVATE ${wide})
    set_source_files_properties(${kernel} ${wide} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endforeach()
