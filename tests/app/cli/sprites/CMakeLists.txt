posepress_test(sprite_cli_test LIBRARIES posepress_io)
target_compile_definitions(sprite_cli_test PRIVATE POSEPRESS_PROGRAM="$<TARGET_FILE:posepress>" SAMPLES_DIR="${POSEPRESS_SAMPLES_DIR}")
add_dependencies(sprite_cli_test posepress posepress_sprite_sample)
