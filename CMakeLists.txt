cmake_minimum_required(VERSION 3.25)
project(Posepress VERSION 0.1.0 DESCRIPTION "Animation compression that shows its work" LANGUAGES CXX)

# A game that fetches this project gets the runtime and its C API alone, and so needs none of the libraries below.
if(NOT PROJECT_IS_TOP_LEVEL)
  add_subdirectory(codec/runtime)
  add_subdirectory(codec/bindings/c EXCLUDE_FROM_ALL)
  return()
endif()
enable_language(C)

option(POSEPRESS_STRICT "Treat a wide set of compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# Told that the compiler has concepts, moc 6.4 trips over the standard library's.
set(CMAKE_AUTOMOC_COMPILER_PREDEFINES OFF)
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

# Most of a build is spent on Qt's and Eigen's headers, so each folder is compiled and linted as one file.
option(POSEPRESS_UNITY "Compile the sources of each folder together" ON)

# Gives a target all sources in and below the current folder, except those that match a further argument.
function(posepress_take_folder target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp *.h)
  foreach(pattern IN LISTS ARGN)
    list(FILTER sources EXCLUDE REGEX ${pattern})
  endforeach()
  target_sources(${target} PRIVATE ${sources})
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "of/${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${POSEPRESS_UNITY} UNITY_BUILD_MODE GROUP)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()

function(posepress_library name)
  add_library(${name} STATIC)
  posepress_take_folder(${name} ${ARGN})
endfunction()

add_subdirectory(codec)
add_subdirectory(resources)
add_subdirectory(widgets)
add_subdirectory(viewers)
add_subdirectory(app)
include(resources/packages.cmake)

enable_testing()
add_subdirectory(tests)
