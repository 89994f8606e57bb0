# The example of the trees alone. It is linked to the whole archive, so that no part of that can need another library.
cmake_minimum_required(VERSION 3.22)
project(installed_trees CXX)

add_subdirectory(${EXAMPLE} example)
if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.24)
    set_target_properties(own_arrays PROPERTIES LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,cleave::trees")
endif()

find_package(cleave QUIET COMPONENTS bushes)
if(cleave_FOUND)
    message(FATAL_ERROR "a component that does not exist was found")
endif()
