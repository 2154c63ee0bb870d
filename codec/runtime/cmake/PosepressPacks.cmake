# posepress_add_pack(TARGET SETTINGS file.json OUTPUT file.ppk)
#
# Adds a target, built by default, that makes a pack from a settings file of any kind, and makes it again when the
# settings, a source or the program changes. For sprites, OUTPUT is FOLDER/sprites.ppk. Relative paths start from the
# current source folder for SETTINGS, and from the current build folder for OUTPUT. POSEPRESS_PROGRAM names the program
# if it is neither installed beside this package nor on the path. It needs CMake 3.20, or 3.21 for Visual Studio and Xcode.
cmake_policy(PUSH)
if(POLICY CMP0116)
  cmake_policy(SET CMP0116 NEW)
endif()

function(posepress_add_pack target)
  cmake_parse_arguments(PARSE_ARGV 1 pack "" "SETTINGS;OUTPUT" "")
  if(NOT pack_SETTINGS OR NOT pack_OUTPUT OR pack_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: posepress_add_pack(TARGET SETTINGS file.json OUTPUT file.ppk)")
  endif()
  find_program(POSEPRESS_PROGRAM posepress HINTS ${Posepress_BIN_DIR} NO_CMAKE_FIND_ROOT_PATH)
  if(NOT POSEPRESS_PROGRAM)
    message(FATAL_ERROR "Building packs needs the posepress program. Install it, or set POSEPRESS_PROGRAM.")
  endif()

  get_filename_component(settings "${pack_SETTINGS}" ABSOLUTE)
  get_filename_component(output "${pack_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  get_filename_component(folder "${output}" DIRECTORY)
  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/${target}.d")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND "${POSEPRESS_PROGRAM}" build "${settings}" -o "${output}" --depfile "${depfile}"
    DEPENDS "${settings}" "${POSEPRESS_PROGRAM}"
    DEPFILE "${depfile}"
    COMMENT "Building pack ${pack_OUTPUT}"
    VERBATIM)
  add_custom_target(${target} ALL DEPENDS "${output}")
endfunction()

cmake_policy(POP)
