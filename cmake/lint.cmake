# Gives clang-tidy a compile command for the code that only other builds use. Nothing here is built.
file(GLOB fuzz_sources ${PROJECT_SOURCE_DIR}/tests/fuzz/*.cpp)
file(GLOB_RECURSE example_sources ${PROJECT_SOURCE_DIR}/examples/*.cpp)
add_library(cleave_lint OBJECT EXCLUDE_FROM_ALL src/image/image_gd.cpp ${fuzz_sources} ${example_sources})
cleave_configure(cleave_lint)
target_link_libraries(cleave_lint PRIVATE cleave_settings cleave_test_support)
target_compile_definitions(cleave_lint PRIVATE CLEAVE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_target_properties(cleave_lint PROPERTIES UNITY_BUILD OFF)

# The part of the web page that needs no header of Emscripten's.
cleave_sources(page_sources ${PROJECT_SOURCE_DIR}/src/web)
add_library(cleave_lint_page OBJECT EXCLUDE_FROM_ALL ${page_sources})
cleave_configure(cleave_lint_page)
target_link_libraries(cleave_lint_page PRIVATE cleave_viewer)
