# The drawing is a library of its own, since tests and benchmarks use it too.
posepress_library(posepress_knight ^main.cpp)
target_link_libraries(posepress_knight PUBLIC posepress_sprites)

add_executable(posepress_make_sprite_sample main.cpp)
target_link_libraries(posepress_make_sprite_sample PRIVATE posepress_knight posepress_io)
set_target_properties(posepress_make_sprite_sample PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(sprite_sample_files ${POSEPRESS_SAMPLES_DIR}/knight.json ${POSEPRESS_SAMPLES_DIR}/knight.png)
add_custom_command(
  OUTPUT ${sprite_sample_files}
  COMMAND posepress_make_sprite_sample ${POSEPRESS_SAMPLES_DIR}
  DEPENDS posepress_make_sprite_sample
  COMMENT "Making the sprite sample"
  VERBATIM)
add_custom_target(posepress_sprite_sample DEPENDS ${sprite_sample_files})
add_dependencies(posepress_samples posepress_sprite_sample)
