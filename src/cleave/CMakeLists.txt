# The library comes in two targets. cleave::trees has the trees and queries, and needs only GLM. cleave::cleave adds the
# readers of model files.
function(cleave_library target)
    add_library(${target} STATIC ${ARGN})
    cleave_configure(${target})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()

# These folders belong to cleave::cleave, except for the two system calls that the trees make. All others are the trees'.
cleave_sources(loader_sources file import platform text)
list(FILTER loader_sources EXCLUDE REGEX "/platform/(cores|huge_pages)_[a-z]+\\.cpp$")
cleave_sources(tree_sources ${CMAKE_CURRENT_SOURCE_DIR})
list(REMOVE_ITEM tree_sources ${loader_sources})

cleave_library(cleave_core ${tree_sources})
add_library(cleave::trees ALIAS cleave_core)
set_target_properties(cleave_core PROPERTIES EXPORT_NAME trees OUTPUT_NAME cleave-trees)
target_include_directories(cleave_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
target_link_libraries(cleave_core PUBLIC glm::glm PRIVATE Threads::Threads)
include(simd/kernels.cmake)
cleave_add_kernels(cleave_core)
# GCC merges the identical code of two sizes of an array, and then warns that the smaller is read as the larger.
set_property(SOURCE bvh/build/bvh_split_kernel.cpp APPEND PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds>)

if(CLEAVE_TREES_ONLY)
    return()
endif()

cleave_library(cleave ${loader_sources})
add_library(cleave::cleave ALIAS cleave)
target_link_libraries(cleave
    PUBLIC cleave_core
    PRIVATE assimp::assimp fmt::fmt meshoptimizer::meshoptimizer pugixml::pugixml ZLIB::ZLIB
        $<BUILD_INTERFACE:${CLEAVE_ZIP_LIBRARY}> $<INSTALL_INTERFACE:cleave::zip>
        $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
if(TARGET Iconv::Iconv)
    target_link_libraries(cleave PRIVATE Iconv::Iconv)
endif()
target_include_directories(cleave SYSTEM PRIVATE ${CLEAVE_ZIP_HEADERS})
set_source_files_properties(import/assimp/reader_program.cpp PROPERTIES
    COMPILE_DEFINITIONS CLEAVE_VERSION="${PROJECT_VERSION}" SKIP_UNITY_BUILD_INCLUSION ON)
