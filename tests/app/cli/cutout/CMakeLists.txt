posepress_test(cutout_cli_test LIBRARIES posepress_io)
target_compile_definitions(cutout_cli_test PRIVATE
  GAME_LOOP_PROGRAM="${PROJECT_BINARY_DIR}/tests/codec/runtime/standalone_game/game_loop"
  POSEPRESS_PROGRAM="$<TARGET_FILE:posepress>"
  SAMPLES_DIR="${POSEPRESS_SAMPLES_DIR}")
add_dependencies(cutout_cli_test posepress posepress_samples)
# That test builds the example game from a copy of the runtime.
set_tests_properties(cutout_cli_test PROPERTIES FIXTURES_REQUIRED standalone_game)
