posepress_test(motion_test LIBRARIES posepress_database)
target_compile_definitions(motion_test PRIVATE FIXTURES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
