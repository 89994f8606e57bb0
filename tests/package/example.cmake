cmake_minimum_required(VERSION 3.22)
file(REMOVE_RECURSE ${SCRATCH})
set(prefix "${SCRATCH}/moved prefix")

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Configures a project in ${SCRATCH}/build, passing the other arguments to CMake.
function(configure project)
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${CMAKE_COMMAND} -S ${project} -B ${SCRATCH}/build -G ${GENERATOR}
        -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${FLAGS} -DCMAKE_RUNTIME_OUTPUT_DIRECTORY=${SCRATCH}
        "-DCMAKE_PREFIX_PATH=${prefix};${PREFIXES}" ${ARGN})
endfunction()

function(install_library)
    run(${CMAKE_COMMAND} --install ${BUILD} --component library --prefix ${SCRATCH}/first-prefix)
    # Packages are unpacked elsewhere than they were made.
    file(RENAME ${SCRATCH}/first-prefix ${prefix})
endfunction()

# Configures a project with all that cleave::trees does without put out of reach. CMake may not look for those packages,
# and each of their headers that the library uses is hidden behind one that stops the compiler.
function(configure_with_glm_alone project)
    file(GLOB_RECURSE sources ${SOURCE}/src/cleave/*pp)
    foreach(source IN LISTS sources)
        file(STRINGS ${source} headers REGEX "^#include <(fmt/|assimp/|fast_float/|iconv|meshopt|nlohmann/|pugixml|zip|zlib)")
        list(TRANSFORM headers REPLACE "^#include <([^>]+)>.*" "\\1")
        foreach(header IN LISTS headers)
            file(WRITE ${SCRATCH}/hidden/${header} "#error cleave::trees must not need this header\n")
        endforeach()
    endforeach()
    set(FLAGS "${FLAGS} -I\"${SCRATCH}/hidden\"")
    set(hidden assimp fmt FastFloat Iconv meshoptimizer nlohmann_json pugixml ZLIB)
    list(TRANSFORM hidden REPLACE "(.+)" "-DCMAKE_DISABLE_FIND_PACKAGE_\\1=ON")
    configure(${project} ${hidden} --no-warn-unused-cli ${ARGN})
endfunction()

# Configures the example that fetches the trees alone, with the working tree in place of a download.
function(configure_fetched_trees)
    configure_with_glm_alone(${SOURCE}/examples/fetch_trees -DFETCHCONTENT_SOURCE_DIR_CLEAVE=${SOURCE}
        -DCLEAVE_URL=${SOURCE} -DCLEAVE_TAG=HEAD -DCMAKE_UNITY_BUILD=ON)
endfunction()

# Builds the configured project's own_arrays, and checks what it prints.
function(check_own_arrays)
    run(${CMAKE_COMMAND} --build ${SCRATCH}/build --target own_arrays)
    execute_process(COMMAND ${SCRATCH}/own_arrays OUTPUT_VARIABLE said COMMAND_ERROR_IS_FATAL ANY)
    if(NOT said MATCHES "hits triangle 204 at a distance of 5\n.*sees most.*blocked: 0, 1\n20000 triangles to paint; [1-9][0-9]* jobs")
        message(FATAL_ERROR "own_arrays said: ${said}")
    endif()
    file(REMOVE_RECURSE ${SCRATCH})
endfunction()

# Builds a project that makes first_look, passing the other arguments to CMake, and checks the program's answers.
# Only `targets` are built, and they must lead to a reader program at `reader`.
function(check_example project targets reader)
    configure(${project} ${ARGN})
    run(${CMAKE_COMMAND} --build ${SCRATCH}/build --target ${targets})

    # Three floors far from the origin. The ray runs from 500012 12 3 toward 500004 4 1, through the middle one.
    file(WRITE ${SCRATCH}/floors.obj "v 500000 0 0\nv 500008 0 0\nv 500000 8 0\nf 1 2 3\n"
        "v 500000 8 1.5\nv 500008 0 1.5\nv 500008 8 1.5\nf 4 5 6\n"
        "v 500000 0 2\nv 500001 0 2\nv 500000 1 2\nf 7 8 9\n")
    execute_process(COMMAND ${SCRATCH}/first_look ${SCRATCH}/floors.obj OUTPUT_VARIABLE said COMMAND_ERROR_IS_FATAL ANY)
    if(NOT said MATCHES "hits triangle 1 at 500006.000 6.000 1.500\nof 3 pieces, the last .* of triangle [12]\n")
        message(FATAL_ERROR "first_look said: ${said}")
    endif()

    # This overflows the stack of Assimp's parser, so the program lives to report it only if its reader ran.
    string(REPEAT "Frame {\n" 500000 frames)
    file(WRITE ${SCRATCH}/deep.x "xof 0303txt 0032\n${frames}")
    execute_process(COMMAND ${SCRATCH}/first_look ${SCRATCH}/deep.x ERROR_VARIABLE said RESULT_VARIABLE status)
    if(NOT status EQUAL 1 OR NOT said MATCHES "deep.x: Assimp crashed")
        message(FATAL_ERROR "first_look ended with ${status}, and said: ${said}")
    endif()

    # Without its reader, the program reads the same and says nothing about it.
    file(WRITE ${SCRATCH}/floor.raw "0 0 0 8 0 0 0 8 0\n")
    execute_process(COMMAND ${SCRATCH}/first_look ${SCRATCH}/floor.raw OUTPUT_VARIABLE with COMMAND_ERROR_IS_FATAL ANY)
    file(RENAME ${reader} ${reader}.gone)
    execute_process(COMMAND ${SCRATCH}/first_look ${SCRATCH}/floor.raw OUTPUT_VARIABLE said ERROR_VARIABLE said)
    if(NOT said STREQUAL with OR NOT said MATCHES "of 1 pieces")
        message(FATAL_ERROR "without its reader, first_look said: ${said}")
    endif()
    file(REMOVE_RECURSE ${SCRATCH})
endfunction()
