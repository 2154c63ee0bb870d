posepress_library(posepress_clip)
target_link_libraries(posepress_clip PUBLIC posepress_core Eigen3::Eigen)
