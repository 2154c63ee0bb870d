posepress_library(posepress_keyposes
  compress.cpp
  error_gauge.cpp
  key_poses.cpp
  loaded_rig.cpp
  rig_writer.cpp
  tolerance.cpp)
target_link_libraries(posepress_keyposes PUBLIC posepress_core)
