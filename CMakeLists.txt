cmake_minimum_required(VERSION 3.25)
project(Posepress VERSION 0.1.0 DESCRIPTION "Animation compression that shows its work" LANGUAGES CXX)

# A game that fetches this project gets the runtime alone, and so needs none of the libraries below.
if(NOT PROJECT_IS_TOP_LEVEL)
  add_subdirectory(codec/runtime)
  return()
endif()
enable_language(C)

option(POSEPRESS_STRICT "Treat a wide set of compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
set(POSEPRESS_INSTALL ON)
set(POSEPRESS_SAMPLES_DIR ${PROJECT_BINARY_DIR}/share/posepress/samples)

# Fused multiply-adds round differently, and the same input must give the same bytes on every machine.
add_compile_options(-ffp-contract=off)
if(POSEPRESS_STRICT)
  add_compile_options(-Wall -Wextra -Wconversion -Werror)
endif()

find_package(Threads REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets Svg Test 3DCore 3DRender)

# CMake 3.25 does not run moc on a header that joins a target in an existing build, unless its stamp is gone.
file(GLOB moc_stamps ${PROJECT_BINARY_DIR}/*/*_autogen/timestamp ${PROJECT_BINARY_DIR}/app/*/*_autogen/timestamp)
if(moc_stamps)
  file(REMOVE ${moc_stamps})
endif()

# A static library whose headers are included by their path from the project's root.
function(posepress_library name)
  add_library(${name} STATIC ${ARGN})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()

add_subdirectory(codec)
add_subdirectory(resources)
add_subdirectory(widgets)
add_subdirectory(viewers)
add_subdirectory(app)
include(resources/packages.cmake)

enable_testing()
add_subdirectory(tests)
