posepress_library(posepress_database
  clusters.cpp
  database_writer.cpp
  draft.cpp
  encode.cpp
  figure.cpp
  legs.cpp
  loaded_database.cpp
  measure.cpp
  motion_source.cpp
  packed_vector.cpp
  plants.cpp
  playback_timing.cpp
  pose_axes.cpp
  residuals.cpp
  rivals.cpp
  survey.cpp
  symbol_writer.cpp
  window_coder.cpp
  windows.cpp)
# Eigen would otherwise order its sums by the processor's cache sizes, and the bytes would depend on the machine.
target_compile_definitions(posepress_database PRIVATE EIGEN_NO_CPUID)
target_link_libraries(posepress_database PUBLIC posepress_skeletal)
