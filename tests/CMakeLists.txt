if(NOT CLEAVE_CROSS_SOURCES)
    find_package(GTest REQUIRED)
endif()

# One program, test_NAME, for each folder of tests.
function(cleave_test name)
    cleave_sources(sources ${name})
    add_executable(test_${name} ${sources})
    cleave_configure(test_${name})
    cleave_use_precompiled(test_${name})
    target_link_libraries(test_${name} PRIVATE cleave_test_support GTest::gtest_main ${ARGN})
    target_compile_definitions(test_${name} PRIVATE CLEAVE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    # Tests take longer to optimise fully than to run.
    target_compile_options(test_${name} PRIVATE -Og)
    cleave_skip_unusable_precompiled(test_${name})
    add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1)
endfunction()

foreach(name core geometry import octree bsp bvh loose)
    cleave_test(${name})
endforeach()
target_link_libraries(test_import PRIVATE cleave_reader_path assimp::assimp meshoptimizer::meshoptimizer)
if(NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(package)
endif()

# scripts/arm compares what this prints on two processors.
add_executable(print_answers EXCLUDE_FROM_ALL systems/answers.cpp)
cleave_configure(print_answers)
target_link_libraries(print_answers PRIVATE cleave::trees)

if(CLEAVE_PROGRAM)
    foreach(name paint jobs settings level tune viewer)
        cleave_test(${name} cleave_${name})
    endforeach()
    foreach(name writers trees workspaces)
        cleave_test(${name} cleave_export)
    endforeach()
    target_link_libraries(test_paint PRIVATE cleave_mend)
    target_link_libraries(test_tune PRIVATE cleave_settings)
    target_compile_definitions(test_writers PRIVATE CLEAVE_C_COMPILER="${CMAKE_C_COMPILER}")
    cleave_test(vector cleave_writers)
    cleave_test(render cleave_render)
    # This makes Mesa refuse what came after OpenGL ES 3.0, which WebGL 2 lacks.
    set_tests_properties(render PROPERTIES ENVIRONMENT MESA_GLES_VERSION_OVERRIDE=3.0)
    # It replaces operator new to count allocations, so it is a program of its own.
    cleave_test(fleet cleave_workspaces)

    # These run the program itself.
    foreach(name commands window)
        cleave_test(${name} cleave_image nlohmann_json::nlohmann_json)
        add_dependencies(test_${name} cleave_program)
        target_compile_definitions(test_${name} PRIVATE CLEAVE_PROGRAM_DIR="${PROJECT_BINARY_DIR}")
    endforeach()
    # At -Og, GCC 12 warns falsely about <regex>.
    target_compile_options(test_commands PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
    # The longest tests start first, so that the others run beside them.
    set_tests_properties(window commands PROPERTIES COST 100)
    # The tests themselves fail instead where CI is set.
    set_tests_properties(window PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped, since the window's tests need")
endif()
