# The quick part of fetched_trees: with CLEAVE_TREES_ONLY, configuring looks for GLM alone.
include(${CMAKE_CURRENT_LIST_DIR}/example.cmake)

configure_fetched_trees()
file(REMOVE_RECURSE ${SCRATCH})
