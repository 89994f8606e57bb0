# An installed copy serves find_package, and holds the public headers only.
include(${CMAKE_CURRENT_LIST_DIR}/example.cmake)

install_library()
if(EXISTS ${prefix}/include/cleave/support/parallel.hpp OR EXISTS ${prefix}/include/cleave/paint)
    message(FATAL_ERROR "internal headers were installed")
endif()
file(GLOB_RECURSE reader ${prefix}/cleave-reader)
check_example(${CMAKE_CURRENT_LIST_DIR}/installed "first_look;headers" ${reader}
    -DEXAMPLE=${SOURCE}/examples/library -DHEADERS=${prefix}/include)
