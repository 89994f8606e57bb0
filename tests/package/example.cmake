cmake_minimum_required(VERSION 3.22)
file(REMOVE_RECURSE ${SCRATCH})

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Builds a project that makes first_look, passing the other arguments to CMake, and holds the program to its answers.
function(check_example project)
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${CMAKE_COMMAND} -S ${project} -B ${SCRATCH}/build -G ${GENERATOR}
        -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${FLAGS} -DCMAKE_RUNTIME_OUTPUT_DIRECTORY=${SCRATCH}
        "-DCMAKE_PREFIX_PATH=${SCRATCH}/prefix;${PREFIXES}" ${ARGN})
    run(${CMAKE_COMMAND} --build ${SCRATCH}/build)

    # Three floors far from the origin. The ray runs from 500012 12 3 toward 500004 4 1, through the middle one.
    file(WRITE ${SCRATCH}/floors.obj "v 500000 0 0\nv 500008 0 0\nv 500000 8 0\nf 1 2 3\n"
        "v 500000 8 1.5\nv 500008 0 1.5\nv 500008 8 1.5\nf 4 5 6\n"
        "v 500000 0 2\nv 500001 0 2\nv 500000 1 2\nf 7 8 9\n")
    execute_process(COMMAND ${SCRATCH}/first_look ${SCRATCH}/floors.obj OUTPUT_VARIABLE said COMMAND_ERROR_IS_FATAL ANY)
    if(NOT said MATCHES "hits triangle 1 at 500006.000 6.000 1.500\nof 3 pieces, the last .* of triangle [12]\n")
        message(FATAL_ERROR "first_look said: ${said}")
    endif()
    file(REMOVE_RECURSE ${SCRATCH})
endfunction()
