# The samples are made by code, so that the repository holds no binary assets and they are the project's own.
add_executable(posepress_make_samples)
posepress_take_folder(posepress_make_samples /)
target_link_libraries(posepress_make_samples PRIVATE posepress_io)
set_target_properties(posepress_make_samples PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(sample_files ${POSEPRESS_SAMPLES_DIR}/mannequin.glb ${POSEPRESS_SAMPLES_DIR}/tentacle.glb)
add_custom_command(
  OUTPUT ${sample_files}
  COMMAND posepress_make_samples ${POSEPRESS_SAMPLES_DIR}
  DEPENDS posepress_make_samples
  COMMENT "Making the samples"
  VERBATIM)
add_custom_target(posepress_samples ALL DEPENDS ${sample_files})

add_subdirectory(sprites)
add_subdirectory(cutout)
