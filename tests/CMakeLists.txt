find_package(GTest REQUIRED)

# One program, test_NAME, for each folder of tests.
function(cleave_test name)
    cleave_sources(sources ${name})
    add_executable(test_${name} ${sources})
    cleave_configure(test_${name})
    target_link_libraries(test_${name} PRIVATE cleave_test_support GTest::gtest_main ${ARGN})
    target_compile_definitions(test_${name} PRIVATE CLEAVE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    # Tests take longer to optimise fully than to run.
    target_compile_options(test_${name} PRIVATE -O1)
    add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1)
endfunction()

foreach(name geometry import octree bsp loose paint)
    cleave_test(${name})
endforeach()
add_subdirectory(package)

if(CLEAVE_PROGRAM)
    cleave_test(export cleave_export)
    target_compile_definitions(test_export PRIVATE CLEAVE_C_COMPILER="${CMAKE_C_COMPILER}")
    cleave_test(fleet cleave_fleet)
    cleave_test(scene cleave_scene)
    cleave_test(viewer cleave_viewer)

    # These run the program itself.
    foreach(name commands window)
        cleave_test(${name} cleave_scene)
        add_dependencies(test_${name} cleave_program)
        target_compile_definitions(test_${name} PRIVATE CLEAVE_PROGRAM_DIR="${PROJECT_BINARY_DIR}")
    endforeach()
    set_tests_properties(window PROPERTIES SKIP_REGULAR_EXPRESSION "the window's tests need")
endif()
