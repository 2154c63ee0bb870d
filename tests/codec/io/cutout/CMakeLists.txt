posepress_test(dragonbones_test LIBRARIES posepress_io posepress_cutout_test_support)
target_compile_definitions(dragonbones_test PRIVATE
  FIXTURES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/fixtures"
  SAMPLES_DIR="${POSEPRESS_SAMPLES_DIR}")
add_dependencies(dragonbones_test posepress_cutout_sample)
