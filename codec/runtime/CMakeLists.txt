# This folder stands alone: a game can add_subdirectory() it, or compile src/*.cpp with include/ on its path.
cmake_minimum_required(VERSION 3.16)
project(PosepressRuntime VERSION 0.1.0 LANGUAGES CXX)

file(GLOB runtime_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(posepress_runtime STATIC ${runtime_sources})
add_library(Posepress::runtime ALIAS posepress_runtime)

target_include_directories(posepress_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(posepress_runtime PUBLIC cxx_std_17)
set_target_properties(posepress_runtime PROPERTIES CXX_STANDARD 17 EXPORT_NAME runtime)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  # Without contraction, every decoder on every processor gives the bits that the encoder verified.
  target_compile_options(posepress_runtime PRIVATE -fno-exceptions -fno-rtti -ffp-contract=off -fno-math-errno)
  # At -O2, quaternions pass through the stack between calls, which halves the speed of the fixed-width codecs.
  target_compile_options(posepress_runtime PRIVATE $<$<CONFIG:Release>:-O3>)
endif()

include(cmake/PosepressPacks.cmake)

# A game that builds the runtime as a part of itself does not want it among its own installed files.
if(POSEPRESS_INSTALL OR CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  include(CMakePackageConfigHelpers)
  set(package_dir lib/cmake/Posepress)
  set_target_properties(posepress_runtime PROPERTIES POSITION_INDEPENDENT_CODE ON)
  configure_package_config_file(cmake/PosepressConfig.cmake.in PosepressConfig.cmake INSTALL_DESTINATION ${package_dir})
  write_basic_package_version_file(PosepressConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
  install(TARGETS posepress_runtime EXPORT Posepress
    ARCHIVE DESTINATION lib COMPONENT runtime
    INCLUDES DESTINATION include)
  install(DIRECTORY include/posepress DESTINATION include COMPONENT runtime PATTERN format EXCLUDE)
  install(EXPORT Posepress NAMESPACE Posepress:: FILE PosepressTargets.cmake DESTINATION ${package_dir} COMPONENT runtime)
  install(FILES cmake/PosepressPacks.cmake
    ${PROJECT_BINARY_DIR}/PosepressConfig.cmake ${PROJECT_BINARY_DIR}/PosepressConfigVersion.cmake
    DESTINATION ${package_dir} COMPONENT runtime)
endif()
