add_executable(posepress_make_cutout_sample)
posepress_take_folder(posepress_make_cutout_sample)
target_link_libraries(posepress_make_cutout_sample PRIVATE posepress_io Qt6::Gui)
target_compile_options(posepress_make_cutout_sample PRIVATE -O0)
set_target_properties(posepress_make_cutout_sample PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(windup ${POSEPRESS_SAMPLES_DIR}/windup)
set(koi ${POSEPRESS_SAMPLES_DIR}/koi)
add_custom_command(
  OUTPUT ${windup}_ske.json ${windup}_tex.json ${windup}_tex.png ${koi}.json ${koi}.atlas ${koi}.png
  COMMAND posepress_make_cutout_sample ${POSEPRESS_SAMPLES_DIR}
  DEPENDS posepress_make_cutout_sample
  COMMENT "Making the 2D rig samples"
  VERBATIM)
add_custom_target(posepress_cutout_sample DEPENDS ${windup}_ske.json)
add_dependencies(posepress_samples posepress_cutout_sample)
