posepress_test(cutout_studio_test LIBRARIES posepress_studio_driver)
target_compile_definitions(cutout_studio_test PRIVATE
  POSEPRESS_CLI="$<TARGET_FILE:posepress>"
  SAMPLES_DIR="${POSEPRESS_SAMPLES_DIR}")
add_dependencies(cutout_studio_test posepress posepress_samples)
set_tests_properties(cutout_studio_test PROPERTIES RESOURCE_LOCK display)
