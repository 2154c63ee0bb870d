find_package(benchmark REQUIRED)

add_executable(codec_bench)
posepress_take_folder(codec_bench studio_bench)
target_link_libraries(codec_bench PRIVATE posepress_test_support benchmark::benchmark Threads::Threads)
target_compile_definitions(codec_bench PRIVATE CUTOUT_SAMPLE="${POSEPRESS_SAMPLES_DIR}/windup_ske.json")

add_executable(studio_bench studio_bench.cpp)
target_link_libraries(studio_bench PRIVATE posepress_studio_driver)
add_dependencies(codec_bench posepress_samples)
add_dependencies(studio_bench posepress_samples)
