# With CLEAVE_TREES_ONLY, FetchContent builds the trees with GLM alone.
include(${CMAKE_CURRENT_LIST_DIR}/example.cmake)

configure_fetched_trees()
check_own_arrays()
