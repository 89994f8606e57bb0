# What a build for Windows needs, with any compiler.

enable_language(RC)

# Threads get the 8 MB of stack that they have on Linux, and that the limits on nesting assume.
if(MSVC)
    add_link_options(/STACK:8388608)
else()
    add_link_options(LINKER:--stack,8388608)
endif()

# cleave keeps paths as UTF-8 text. Some versions of libstdc++ for Windows, such as Debian 12's, write a path as UTF-8 but
# read it as Latin-1. Those are given a copy of their header that reads UTF-8 too.
find_file(CLEAVE_PATH_HEADER bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
if(CLEAVE_PATH_HEADER)
    file(READ ${CLEAVE_PATH_HEADER} header)
    string(REPLACE "struct _UCvt : std::codecvt<wchar_t, char, std::mbstate_t>"
        "struct _UCvt : std::codecvt_utf8_utf16<wchar_t>" corrected "${header}")
    if(NOT corrected STREQUAL header)
        set(CLEAVE_CORRECTED_HEADERS ${PROJECT_BINARY_DIR}/corrected-headers)
        file(CONFIGURE OUTPUT ${CLEAVE_CORRECTED_HEADERS}/bits/fs_path.h CONTENT "@corrected@" @ONLY)
    endif()
endif()

# Gives a program the icon, the version and the manifest, which makes its arguments UTF-8.
function(cleave_add_resources target)
    file(SIZE ${PROJECT_SOURCE_DIR}/assets/icon.png icon_bytes)
    configure_file(${PROJECT_SOURCE_DIR}/assets/windows.rc.in ${target}.rc @ONLY)
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.rc)
    if(MSVC)
        target_link_options(${target} PRIVATE /MANIFEST:NO)
    endif()
endfunction()
