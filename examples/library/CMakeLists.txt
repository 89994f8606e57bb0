cmake_minimum_required(VERSION 3.22)
project(first_look CXX)

find_package(cleave 1.1 REQUIRED)
add_executable(first_look first_look.cpp)
target_link_libraries(first_look PRIVATE cleave::cleave)
