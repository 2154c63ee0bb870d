find_package(benchmark REQUIRED)

add_executable(codec_bench codec_bench.cpp import_bench.cpp peak_memory.cpp)
set_target_properties(codec_bench PROPERTIES AUTOMOC OFF)
target_link_libraries(codec_bench PRIVATE posepress_io posepress_test_support benchmark::benchmark)

add_subdirectory(sprites)
add_subdirectory(database)
add_subdirectory(cutout)
