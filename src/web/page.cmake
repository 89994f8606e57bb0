# Run as a script, this fills in page.html.
#   PROGRAM     the path of Emscripten's .js and .wasm files, without the extension
#   SOURCES     the dependencies' sources, and EMSCRIPTEN its own folder, for their licences
#   OUTPUT      the page
cmake_minimum_required(VERSION 3.22)
set(here ${CMAKE_CURRENT_LIST_DIR})

function(read_files variable)
    foreach(file IN LISTS ARGN)
        file(READ ${file} text)
        string(APPEND all "${text}\n")
    endforeach()
    set(${variable} "${all}" PARENT_SCOPE)
endfunction()

# A worker runs the first of these two scripts too.
read_files(RUNTIME ${PROGRAM}.js ${here}/scripts/fibers.js ${here}/scripts/workers.js)
read_files(PAGE ${here}/scripts/input.js ${here}/scripts/files.js ${here}/scripts/saved_page.js ${here}/scripts/page.js)
if("${RUNTIME}${PAGE}" MATCHES "</script|<!--")
    message(FATAL_ERROR "A script holds ${CMAKE_MATCH_0}, which would end it early in the page")
endif()

execute_process(COMMAND gzip -9nc ${PROGRAM}.wasm COMMAND base64 -w0 OUTPUT_VARIABLE CODE COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND base64 -w0 ${here}/../../assets/icon.png OUTPUT_VARIABLE ICON COMMAND_ERROR_IS_FATAL ANY)

# The page is passed on by itself, so it carries the licences of all that is in it.
file(GLOB licences ${SOURCES}/*/debian/copyright)
foreach(package libglm-dev libfast-float-dev nlohmann-json3-dev libstb-dev libutfcpp-dev fonts-inter)
    file(GLOB licence /usr/share/doc/${package}/copyright)
    list(APPEND licences ${licence})
endforeach()
read_files(NOTICES ${here}/../../LICENSE ${here}/../../third_party/NOTICES.md ${licences}
    ${EMSCRIPTEN}/LICENSE ${EMSCRIPTEN}/system/lib/libc/musl/COPYRIGHT ${EMSCRIPTEN}/system/lib/libcxx/LICENSE.TXT)
string(REPLACE "&" "&amp;" NOTICES "${NOTICES}")
string(REPLACE "<" "&lt;" NOTICES "${NOTICES}")

configure_file(${here}/page.html ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT})
