find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

posepress_library(posepress_core)
target_include_directories(posepress_core SYSTEM PUBLIC ${XXHASH_INCLUDE_DIR})
target_link_libraries(posepress_core PUBLIC posepress_runtime PRIVATE Threads::Threads)
