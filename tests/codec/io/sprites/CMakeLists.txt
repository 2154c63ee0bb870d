find_package(ZLIB REQUIRED)

posepress_test(sprite_files_test LIBRARIES posepress_io Qt6::Gui ZLIB::ZLIB)
target_compile_definitions(sprite_files_test PRIVATE FIXTURES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
