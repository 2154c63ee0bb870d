posepress_library(posepress_analysis
  blame.cpp
  bone_curves.cpp
  byte_use.cpp
  error_modes.cpp
  exaggeration.cpp
  mesh_shells.cpp
  pack_analysis.cpp
  problems.cpp
  timing_problems.cpp
  tradeoff.cpp)
target_link_libraries(posepress_analysis PUBLIC posepress_skeletal)
