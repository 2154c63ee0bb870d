posepress_test(samples_test LIBRARIES posepress_io)
target_compile_definitions(samples_test PRIVATE SAMPLES_DIR="${POSEPRESS_SAMPLES_DIR}")
add_dependencies(samples_test posepress_samples)
