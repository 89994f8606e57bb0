# FetchContent builds the library alone, with none of the program's or the tests' packages to be found.
include(${CMAKE_CURRENT_LIST_DIR}/example.cmake)

execute_process(COMMAND git -C ${SOURCE} rev-parse HEAD OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND_ERROR_IS_FATAL ANY)
set(hidden glfw3 imgui OpenGL CLI11 nlohmann_json GTest rapidcheck benchmark)
list(TRANSFORM hidden REPLACE "(.+)" "-DCMAKE_DISABLE_FIND_PACKAGE_\\1=ON")
check_example(${SOURCE}/examples/fetch first_look ${SCRATCH}/cleave-reader
    -DCLEAVE_URL=${SOURCE} -DCLEAVE_TAG=${commit} ${hidden} --no-warn-unused-cli)
