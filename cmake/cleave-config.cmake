# find_package(cleave) gives cleave::cleave. The library is static, so its users link to what it links to.
include(CMakeFindDependencyMacro)
find_dependency(glm)
find_dependency(assimp)
find_dependency(TBB)
find_dependency(fmt)

include("${CMAKE_CURRENT_LIST_DIR}/cleave-targets.cmake")
