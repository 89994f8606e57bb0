# One libFuzzer program, fuzz_NAME, for each source file. scripts/fuzz builds and runs them.
cleave_sources(sources .)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(fuzz_${name} ${source})
    cleave_configure(fuzz_${name})
    target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz_${name} PRIVATE cleave)
endforeach()

if(TARGET fuzz_view)
    target_link_libraries(fuzz_view PRIVATE cleave_scene)
endif()
