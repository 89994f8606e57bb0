# Builds files into the program, as src/embedded/embedded.hpp declares.

# Run as a script, this writes one file's bytes as an array.
if(CMAKE_SCRIPT_MODE_FILE)
    file(READ ${INPUT} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    file(WRITE ${OUTPUT}
        "#include <string_view>\n"
        "static const unsigned char bytes[] = {${bytes}};\n"
        "std::string_view ${SYMBOL}() { return {reinterpret_cast<const char*>(bytes), sizeof bytes}; }\n")
    return()
endif()

# Each argument is a file, or NAME=FILE to give it another name.
function(cleave_embed target)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
    foreach(entry IN LISTS ARGN)
        if(entry MATCHES "^([a-z.-]+)=(.+)$")
            set(name ${CMAKE_MATCH_1})
            set(file ${CMAKE_MATCH_2})
        else()
            cmake_path(GET entry FILENAME name)
            set(file ${entry})
        endif()
        string(MAKE_C_IDENTIFIER embedded_${name} symbol)
        add_custom_command(OUTPUT ${folder}/${symbol}.cpp DEPENDS ${file} VERBATIM
            COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DSYMBOL=${symbol} -DOUTPUT=${folder}/${symbol}.cpp
                    -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
        list(APPEND sources ${folder}/${symbol}.cpp)
        string(APPEND declarations "std::string_view ${symbol}();\n")
        string(APPEND lookups "    if (name == \"${name}\") return ${symbol}();\n")
    endforeach()
    file(CONFIGURE OUTPUT ${folder}/index.cpp CONTENT "#include \"embedded/embedded.hpp\"\n${declarations}
std::optional<std::string_view> cleave::embedded_file(std::string_view name) {\n${lookups}    return {};\n}\n")

    add_library(${target} STATIC ${folder}/index.cpp ${sources})
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/src)
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
endfunction()
