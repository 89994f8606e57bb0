# The example of the trees alone, with cleave built from its repository: cmake -DCLEAVE_URL=... -DCLEAVE_TAG=...
cmake_minimum_required(VERSION 3.22)
project(own_arrays CXX)

set(CLEAVE_TREES_ONLY ON)
include(FetchContent)
FetchContent_Declare(cleave GIT_REPOSITORY ${CLEAVE_URL} GIT_TAG ${CLEAVE_TAG})
FetchContent_MakeAvailable(cleave)

add_executable(own_arrays ../trees/own_arrays.cpp)
target_link_libraries(own_arrays PRIVATE cleave::trees)
