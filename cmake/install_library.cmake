# The `library` component: the archives, the reader program, the public headers and the CMake package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The public headers are the umbrella header and all that it includes, directly or not.
set(public_headers "")
if(CLEAVE_TREES_ONLY)
    set(unread cleave/trees.hpp)
else()
    set(unread cleave/cleave.hpp)
endif()
while(unread)
    list(POP_FRONT unread header)
    if(header IN_LIST public_headers)
        continue()
    endif()
    list(APPEND public_headers ${header})
    set(path ${PROJECT_SOURCE_DIR}/src/${header})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${path} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${folder} COMPONENT library)

    file(STRINGS ${path} included REGEX "^#include \"cleave/")
    list(TRANSFORM included REPLACE "^#include \"([^\"]+)\".*" "\\1")
    list(APPEND unread ${included})
endwhile()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/cleave)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/package/cleave-config-version.cmake
    COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/cleave-config.cmake ${PROJECT_BINARY_DIR}/package/cleave-config-version.cmake
    DESTINATION ${package_folder} COMPONENT library)

# Each target has an export file of its own, so that cleave::trees can be loaded without the other's dependencies.
function(cleave_install_target target export)
    install(TARGETS ${target} EXPORT ${export}
        ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT library
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${export} NAMESPACE cleave:: DESTINATION ${package_folder} COMPONENT library)
endfunction()

cleave_install_target(cleave_core cleave-trees-targets)
if(CLEAVE_TREES_ONLY)
    return()
endif()
cleave_install_target(cleave cleave-targets)

# The reader's path starts from wherever the package is found, so an installation may be moved.
set(reader_folder ${CMAKE_INSTALL_LIBEXECDIR}/cleave)
set_target_properties(cleave_reader PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS cleave_reader RUNTIME DESTINATION ${reader_folder} COMPONENT library)
set(installed_reader "$<INSTALL_PREFIX>")
cmake_path(APPEND installed_reader ${reader_folder} cleave-reader${CMAKE_EXECUTABLE_SUFFIX})
target_compile_definitions(cleave INTERFACE $<INSTALL_INTERFACE:CLEAVE_READER_PATH="${installed_reader}">)
