posepress_cli_test(cutout_cli_test)
target_compile_definitions(cutout_cli_test PRIVATE
  GAME_LOOP_PROGRAM="${PROJECT_BINARY_DIR}/tests/codec/runtime/standalone_game/game_loop")
# That test builds the example game from a copy of the runtime.
set_tests_properties(cutout_cli_test PROPERTIES FIXTURES_REQUIRED standalone_game)
