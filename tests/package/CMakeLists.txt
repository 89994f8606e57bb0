# The library as other projects get it. Each test is a CMake script of the same name.
function(cleave_package_test name)
    set(flags "")
    if(CLEAVE_SANITIZE)
        set(flags -fsanitize=${CLEAVE_SANITIZE})
    endif()
    add_test(NAME package_${name} ${ARGN} COMMAND ${CMAKE_COMMAND}
        -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/${name}
        -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER} -DFLAGS=${flags}
        "-DPREFIXES=${CMAKE_PREFIX_PATH}" -P ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake)
endfunction()

cleave_package_test(documented)
cleave_package_test(configured_trees)
if(CLEAVE_INSTALL)
    cleave_package_test(installed)
    cleave_package_test(installed_trees)
endif()
# These compile the library afresh, so they run only on request: ctest -C Slow -R package_fetched
cleave_package_test(fetched CONFIGURATIONS Slow)
cleave_package_test(fetched_trees CONFIGURATIONS Slow)
