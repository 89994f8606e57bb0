# The `library` component: the archive, the public headers and the CMake package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The public headers are cleave.hpp and all that it includes, directly or not.
set(public_headers "")
set(unread cleave/cleave.hpp)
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
install(TARGETS cleave EXPORT cleave-targets
    ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT library
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT cleave-targets NAMESPACE cleave:: DESTINATION ${package_folder} COMPONENT library)

write_basic_package_version_file(${PROJECT_BINARY_DIR}/package/cleave-config-version.cmake
    COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/cleave-config.cmake ${PROJECT_BINARY_DIR}/package/cleave-config-version.cmake
    DESTINATION ${package_folder} COMPONENT library)
