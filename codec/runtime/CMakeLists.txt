# This folder stands alone: a game can add_subdirectory() it, or compile src/*.cpp with include/ on its path.
cmake_minimum_required(VERSION 3.16)
project(PosepressRuntime LANGUAGES CXX)

file(GLOB runtime_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(posepress_runtime STATIC ${runtime_sources})
add_library(Posepress::runtime ALIAS posepress_runtime)

target_include_directories(posepress_runtime PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_compile_features(posepress_runtime PUBLIC cxx_std_17)
set_target_properties(posepress_runtime PROPERTIES CXX_STANDARD 17)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  # Without contraction, every decoder on every processor gives the bits that the encoder verified.
  target_compile_options(posepress_runtime PRIVATE -fno-exceptions -fno-rtti -ffp-contract=off -fno-math-errno)
  # At -O2, quaternions pass through the stack between calls, which halves the speed of the fixed-width codecs.
  target_compile_options(posepress_runtime PRIVATE $<$<CONFIG:Release>:-O3>)
endif()
