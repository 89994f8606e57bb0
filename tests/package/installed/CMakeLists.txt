# The example, and each installed header in a file of its own.
cmake_minimum_required(VERSION 3.22)
project(installed_cleave CXX)

add_subdirectory(${EXAMPLE} example)

find_package(cleave REQUIRED)
file(GLOB_RECURSE headers RELATIVE ${HEADERS} ${HEADERS}/*.hpp)
foreach(header IN LISTS headers)
    file(WRITE ${PROJECT_BINARY_DIR}/${header}.cpp "#include <${header}>\n")
    list(APPEND sources ${PROJECT_BINARY_DIR}/${header}.cpp)
endforeach()
add_library(headers OBJECT ${sources})
target_link_libraries(headers PRIVATE cleave::cleave)
