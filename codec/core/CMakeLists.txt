posepress_library(posepress_core container.cpp loaded_pack.cpp work.cpp)
target_link_libraries(posepress_core PUBLIC posepress_runtime PRIVATE Threads::Threads)
