# This folder needs only codec/runtime. Configured by itself, it builds and installs both.
cmake_minimum_required(VERSION 3.16)
project(PosepressC LANGUAGES CXX)

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(POSEPRESS_INSTALL ON)
endif()
if(NOT TARGET posepress_runtime)
  add_subdirectory(../../runtime runtime)
endif()

file(STRINGS include/posepress-c/base.h abi_lines REGEX "^#define PPK_ABI_M")
string(REGEX MATCHALL "[0-9]+" abi_numbers "${abi_lines}")
list(GET abi_numbers 0 abi_major)
list(JOIN abi_numbers . abi_version)

# A C compiler does not link these by itself.
set(standard_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER standard_libraries INCLUDE REGEX "^(stdc[+][+]|c[+][+]|c[+][+]abi|m)$")
list(REMOVE_DUPLICATES standard_libraries)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/*.cpp)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP c_api)

set(libraries)
macro(posepress_c_library name type)
  add_library(posepress_${name} ${type} ${sources})
  add_library(Posepress::${name} ALIAS posepress_${name})
  target_include_directories(posepress_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(posepress_${name} PRIVATE posepress_runtime)
  set_target_properties(posepress_${name} PROPERTIES
    CXX_STANDARD 17 EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON UNITY_BUILD "${POSEPRESS_UNITY}"
    UNITY_BUILD_MODE GROUP)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    # Arrays of the C structs are used in place as the runtime's.
    target_compile_options(posepress_${name} PRIVATE -fno-exceptions -fno-rtti -fno-strict-aliasing)
  endif()
  list(APPEND libraries posepress_${name})
endmacro()

posepress_c_library(c_static STATIC)
foreach(library IN LISTS standard_libraries)
  target_link_libraries(posepress_c_static INTERFACE $<INSTALL_INTERFACE:${library}>)
endforeach()
# With MSVC, that name is the import library's.
if(NOT MSVC)
  set_target_properties(posepress_c_static PROPERTIES OUTPUT_NAME posepress_c)
endif()

get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries)
  posepress_c_library(c SHARED)
  set_target_properties(posepress_runtime PROPERTIES POSITION_INDEPENDENT_CODE ON)
  set_target_properties(posepress_c PROPERTIES
    VERSION ${abi_version} SOVERSION ${abi_major} DEFINE_SYMBOL PPK_EXPORTS CXX_VISIBILITY_PRESET hidden)
  # The runtime and the standard library's templates are not compiled as hidden, so the linker has to hide them.
  if(APPLE)
    target_link_options(posepress_c PRIVATE LINKER:-exported_symbol,_ppk_*)
  elseif(WIN32)
    # One file to ship, under the name that P/Invoke looks for.
    set_target_properties(posepress_c PROPERTIES PREFIX "")
    target_link_options(posepress_c PRIVATE $<$<BOOL:${MINGW}>:-static>)
  else()
    target_link_options(posepress_c PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
    set_target_properties(posepress_c PROPERTIES LINK_DEPENDS ${PROJECT_SOURCE_DIR}/cmake/exports.map)
  endif()
endif()

if(POSEPRESS_INSTALL)
  install(TARGETS ${libraries} EXPORT Posepress
    ARCHIVE DESTINATION lib COMPONENT runtime
    LIBRARY DESTINATION lib COMPONENT runtime
    RUNTIME DESTINATION bin COMPONENT runtime
    INCLUDES DESTINATION include)
  install(DIRECTORY include/posepress-c DESTINATION include COMPONENT runtime)

  get_target_property(runtime_dir posepress_runtime SOURCE_DIR)
  get_directory_property(runtime_version DIRECTORY ${runtime_dir} DEFINITION PROJECT_VERSION)
  list(TRANSFORM standard_libraries PREPEND -l)
  list(JOIN standard_libraries " " standard_flags)
  foreach(package posepress-c posepress-c-static)
    configure_file(cmake/${package}.pc.in ${package}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${package}.pc DESTINATION lib/pkgconfig COMPONENT runtime)
  endforeach()
endif()
