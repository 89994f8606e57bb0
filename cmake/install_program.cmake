# The `program` component, and the packages: cpack -G DEB or -G TGZ.
set(share ${CMAKE_INSTALL_DATAROOTDIR})
set(manual ${PROJECT_BINARY_DIR}/cleave.1)

# Built against conda, the libraries are in no folder that the system searches.
set_target_properties(cleave_program PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS cleave_program RUNTIME COMPONENT program)
install(FILES assets/cleave.desktop DESTINATION ${share}/applications COMPONENT program)
install(FILES assets/icon.svg RENAME cleave.svg DESTINATION ${share}/icons/hicolor/scalable/apps COMPONENT program)
install(FILES assets/icon.png RENAME cleave.png DESTINATION ${share}/icons/hicolor/128x128/apps COMPONENT program)
install(FILES assets/mime.xml RENAME cleave.xml DESTINATION ${share}/mime/packages COMPONENT program)
install(FILES LICENSE RENAME copyright DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
include(third_party/notices.cmake)

install(CODE "
    execute_process(COMMAND \"$<TARGET_FILE:cleave_program>\" --help-man OUTPUT_FILE \"${manual}\" COMMAND_ERROR_IS_FATAL ANY)
    file(ARCHIVE_CREATE OUTPUT \"${manual}.gz\" PATHS \"${manual}\" FORMAT raw COMPRESSION GZip)" COMPONENT program)
install(FILES ${manual}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)

set(CPACK_GENERATOR TGZ)
# Debian requires a name and an address. The project has no mailbox, so the default is in a domain reserved for that.
set(CPACK_PACKAGE_CONTACT "The cleave developers <no-reply@cleave.invalid>" CACHE STRING "Who maintains the package")
set(CPACK_PACKAGE_DESCRIPTION "cleave loads a 3D model, builds its octree or BSP tree, draws the cells while
you tune them, and measures which draw order paints the right picture.
It has a viewer, a command line and a C++ library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# GLFW opens libGL, and libEGL its driver, only at run time.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl-mesa0, libgl1-mesa-dri")
# For building against the library.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libglm-dev, libassimp-dev, zlib1g-dev, libfmt-dev, libmeshoptimizer-dev, libpugixml-dev, libzip-dev")
include(CPack)
