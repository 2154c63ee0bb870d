posepress_library(posepress_clip
  clip.cpp
  error_map.cpp
  geometry.cpp
  library.cpp
  mesh_transfer.cpp
  resample.cpp
  source_player.cpp
  rig.cpp
  shell.cpp
  track_samples.cpp)
target_link_libraries(posepress_clip PUBLIC posepress_core Eigen3::Eigen)
