posepress_test(cli_test LIBRARIES posepress_io)
target_compile_definitions(cli_test PRIVATE POSEPRESS_PROGRAM="$<TARGET_FILE:posepress>" SAMPLES_DIR="${POSEPRESS_SAMPLES_DIR}")
add_dependencies(cli_test posepress posepress_samples)

add_subdirectory(sprites)
add_subdirectory(database)
add_subdirectory(cutout)
