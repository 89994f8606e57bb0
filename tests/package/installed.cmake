# An installed copy serves find_package, and holds the public headers only.
include(${CMAKE_CURRENT_LIST_DIR}/example.cmake)

run(${CMAKE_COMMAND} --install ${BUILD} --component library --prefix ${SCRATCH}/first-prefix)
# Packages are unpacked elsewhere than they were made.
file(RENAME ${SCRATCH}/first-prefix ${SCRATCH}/prefix)
if(EXISTS ${SCRATCH}/prefix/include/cleave/support/parallel.hpp OR EXISTS ${SCRATCH}/prefix/include/cleave/paint)
    message(FATAL_ERROR "internal headers were installed")
endif()
check_example(${CMAKE_CURRENT_LIST_DIR}/installed -DEXAMPLE=${SOURCE}/examples/library -DHEADERS=${SCRATCH}/prefix/include)
