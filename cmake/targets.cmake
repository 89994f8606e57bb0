# What every target of the project shares.

if(CLEAVE_SANITIZE)
    add_compile_options(-fsanitize=${CLEAVE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${CLEAVE_SANITIZE})
endif()

if(WIN32)
    include(${CMAKE_CURRENT_LIST_DIR}/windows.cmake)
endif()

function(cleave_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CLEAVE_OWN_TARGET ON)
    target_include_directories(${target} SYSTEM PRIVATE ${CLEAVE_CORRECTED_HEADERS})
    if(MSVC)
        # Like -ffp-contract=off below, /fp:precise makes no fused multiply-adds, from Visual Studio 2022 on.
        target_compile_options(${target} PRIVATE /fp:precise /permissive- /Zc:preprocessor /Zc:__cplusplus /utf-8 /bigobj
            /W3 $<$<BOOL:${CLEAVE_WERROR}>:/WX>)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS NOMINMAX)
        return()
    endif()
    target_compile_options(${target} PRIVATE
        # With fused multiply-adds, two triangles disagree about their shared edge and rays slip between them.
        -ffp-contract=off
        -fno-math-errno
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast -Wcast-qual
        -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wno-missing-field-initializers -Wno-psabi
        $<$<BOOL:${CLEAVE_WERROR}>:-Werror>)
    if(EMSCRIPTEN)
        # A file's 64-bit counts become 32-bit sizes there, once they have passed the limits. The second is for libzip.
        target_compile_options(${target} PRIVATE -Wno-shorten-64-to-32 -Wno-nullability-extension)
    endif()
endfunction()

# Removes from a list the sources that are for other systems. NAME_windows.cpp and NAME_web.cpp are for those systems
# alone, where they take the place of any NAME.cpp or NAME_posix.cpp. Windows uses no NAME_posix.cpp.
function(cleave_keep_own_system variable)
    set(files ${${variable}})
    if(WIN32)
        list(FILTER files EXCLUDE REGEX "_(posix|web)\\.cpp$")
    elseif(EMSCRIPTEN)
        list(FILTER files EXCLUDE REGEX "_windows\\.cpp$")
    else()
        list(FILTER files EXCLUDE REGEX "_(windows|web)\\.cpp$")
    endif()
    foreach(file IN LISTS files)
        if(file MATCHES "^(.*)_(windows|web)\\.cpp$")
            list(REMOVE_ITEM files ${CMAKE_MATCH_1}.cpp ${CMAKE_MATCH_1}_posix.cpp)
        endif()
    endforeach()
    set(${variable} ${files} PARENT_SCOPE)
endfunction()

# Sets `out` to this system's C++ sources in and below the given folders.
function(cleave_sources out)
    list(TRANSFORM ARGN APPEND "/*.cpp")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
    cleave_keep_own_system(sources)
    set(${out} ${sources} PARENT_SCOPE)
endfunction()
