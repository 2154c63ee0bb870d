# Two Debian packages, so that a game's build machine needs no Qt: the programs, and the runtime for developers.
install(DIRECTORY ${POSEPRESS_SAMPLES_DIR} DESTINATION share/posepress)
# The studio reads its own copy of the manual, since a system may be set up to leave share/doc out.
install(DIRECTORY docs DESTINATION share/posepress/manual)
install(FILES README.md LICENSE DESTINATION share/posepress/manual)
# The programs and tests of the build tree find it in the same place beside them.
foreach(prefix ${PROJECT_BINARY_DIR} ${PROJECT_BINARY_DIR}/tests)
  file(MAKE_DIRECTORY ${prefix}/share/posepress/manual)
  foreach(part docs README.md LICENSE)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${part} ${prefix}/share/posepress/manual/${part} SYMBOLIC)
  endforeach()
endforeach()
install(DIRECTORY docs DESTINATION share/doc/posepress)
install(FILES README.md LICENSE DESTINATION share/doc/posepress)
install(FILES LICENSE DESTINATION share/doc/posepress RENAME copyright)
install(FILES LICENSE DESTINATION share/doc/libposepress-dev RENAME copyright COMPONENT runtime)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Posepress developers" CACHE STRING "The Maintainer field of the packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME posepress)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAMS_DESCRIPTION
  "A studio and a command line that compress skeletal clips, motion libraries,\nsprites and 2D rigs for games.")
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SHLIBDEPS ON)
# Qt loads these while it runs, so the linked libraries do not show them.
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_DEPENDS
  "qt6-qpa-plugins, qt6-image-formats-plugins, libgl1-mesa-dri, fonts-dejavu-core | fontconfig")
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_RECOMMENDS "shared-mime-info, hicolor-icon-theme")
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SUGGESTS libposepress-dev)

set(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME libposepress-dev)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_RUNTIME_DESCRIPTION
  "The C++17 library that plays Posepress packs in a game, and its C API,\nwith their CMake and pkg-config files.")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SUGGESTS posepress)
include(CPack)
