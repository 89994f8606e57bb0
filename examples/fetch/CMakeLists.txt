# The example program, with cleave built from its repository: cmake -DCLEAVE_URL=... -DCLEAVE_TAG=...
cmake_minimum_required(VERSION 3.22)
project(first_look CXX)

include(FetchContent)
FetchContent_Declare(cleave GIT_REPOSITORY ${CLEAVE_URL} GIT_TAG ${CLEAVE_TAG})
FetchContent_MakeAvailable(cleave)

add_executable(first_look ../library/first_look.cpp)
target_link_libraries(first_look PRIVATE cleave::cleave)
