# The viewer as one HTML file. scripts/web builds it.
cleave_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(cleave_program ${sources})
cleave_configure(cleave_program)
cleave_use_precompiled(cleave_program)
target_link_libraries(cleave_program PRIVATE cleave_viewer embind)
set_target_properties(cleave_program PROPERTIES OUTPUT_NAME cleave)
target_link_options(cleave_program PRIVATE
    # Higher levels run wasm-opt, of which conda-forge's is too old, and rename the import that fibers.js replaces.
    -O1 --no-entry
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_MEMORY=64MB -sSTACK_SIZE=8MB
    -sMODULARIZE -sEXPORT_NAME=createProgram -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0
    -sEXPORTED_RUNTIME_METHODS=FS,stackSave,stackRestore)

set(page ${PROJECT_BINARY_DIR}/cleave.html)
file(GLOB parts CONFIGURE_DEPENDS page.* scripts/*.js)
add_custom_command(OUTPUT ${page} DEPENDS cleave_program ${parts} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=${CMAKE_CURRENT_BINARY_DIR}/cleave -DSOURCES=${CLEAVE_CROSS_SOURCES}
            -DEMSCRIPTEN=${EMSCRIPTEN_ROOT_PATH} -DOUTPUT=${page} -P ${CMAKE_CURRENT_SOURCE_DIR}/page.cmake)
add_custom_target(cleave_page ALL DEPENDS ${page})
