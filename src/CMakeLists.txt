# The layers above the library. Each links only to those before it.
function(cleave_layer name)
    cleave_sources(sources ${name})
    add_library(cleave_${name} STATIC ${sources})
    cleave_configure(cleave_${name})
    target_link_libraries(cleave_${name} PUBLIC ${ARGN})
endfunction()

include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/assets/examples/*)
cleave_embed(cleave_embedded ${files} ${PROJECT_SOURCE_DIR}/assets/icon.png
    regular.font=${CLEAVE_FONT_REGULAR} bold.font=${CLEAVE_FONT_BOLD})

add_library(cleave_image STATIC image/image_${CLEAVE_CODEC}.cpp)
cleave_configure(cleave_image)
target_link_libraries(cleave_image PUBLIC cleave PRIVATE cleave_codec)

cleave_layer(export cleave fmt::fmt nlohmann_json::nlohmann_json)
cleave_layer(fleet cleave)
cleave_layer(scene cleave_export cleave_fleet cleave_image cleave_embedded Threads::Threads)
cleave_layer(render cleave_scene cleave_glad cleave_egl glfw)
cleave_layer(viewer cleave_render cleave_imgui)

cleave_sources(sources cli)
add_executable(cleave_program ${sources})
cleave_configure(cleave_program)
target_link_libraries(cleave_program PRIVATE cleave_viewer CLI11::CLI11)
target_compile_definitions(cleave_program PRIVATE CLEAVE_VERSION="${PROJECT_VERSION}")
set_target_properties(cleave_program PROPERTIES OUTPUT_NAME cleave RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# These layers run once a frame or less, and build much sooner for being optimised less.
if(NOT MSVC)
    foreach(target cleave_viewer cleave_program)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
    endforeach()
    target_compile_options(cleave_scene PRIVATE $<$<CONFIG:Release>:-O2>)
endif()
