cmake_minimum_required(VERSION 3.22)
project(own_arrays CXX)

find_package(cleave 1.1 REQUIRED COMPONENTS trees)
add_executable(own_arrays own_arrays.cpp)
target_link_libraries(own_arrays PRIVATE cleave::trees)
