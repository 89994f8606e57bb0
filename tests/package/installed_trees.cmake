# An installed copy serves find_package(cleave COMPONENTS trees) with GLM alone.
include(${CMAKE_CURRENT_LIST_DIR}/example.cmake)

install_library()
configure_with_glm_alone(${CMAKE_CURRENT_LIST_DIR}/installed_trees -DEXAMPLE=${SOURCE}/examples/trees)
check_own_arrays()
