# Generated models and small aids that the tests and the benchmark share.
cleave_sources(sources .)
add_library(cleave_test_support STATIC ${sources})
cleave_configure(cleave_test_support)
target_include_directories(cleave_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(cleave_test_support PUBLIC cleave fmt::fmt)
