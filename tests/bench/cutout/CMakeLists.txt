target_sources(codec_bench PRIVATE cutout_bench.cpp)
target_link_libraries(codec_bench PRIVATE posepress_cutout_test_support posepress_io Threads::Threads)
target_compile_definitions(codec_bench PRIVATE CUTOUT_SAMPLE="${POSEPRESS_SAMPLES_DIR}/windup_ske.json")
add_dependencies(codec_bench posepress_cutout_sample)
