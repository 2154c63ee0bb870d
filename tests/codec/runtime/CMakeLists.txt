# Copies the runtime's folder away from the project, and builds and runs a game with nothing else.
add_test(NAME standalone_game_test
  COMMAND ${CMAKE_CTEST_COMMAND}
    --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/standalone_game ${CMAKE_CURRENT_BINARY_DIR}/standalone_game
    --build-generator ${CMAKE_GENERATOR}
    --build-options -DRUNTIME_DIR=${PROJECT_SOURCE_DIR}/codec/runtime
    --test-command game ${CMAKE_CURRENT_SOURCE_DIR}/fixtures/v1-adaptive.ppk clip b4)
set_tests_properties(standalone_game_test PROPERTIES
  FIXTURES_SETUP standalone_game
  PASS_REGULAR_EXPRESSION "0.50 s: b4 is at 0.672 0.921 2.923")

add_test(NAME manual_examples_test
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual_examples_test.sh ${CMAKE_CXX_COMPILER} ${PROJECT_SOURCE_DIR})

add_subdirectory(cutout)
add_subdirectory(platforms)
