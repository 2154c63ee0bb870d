posepress_library(posepress_skeletal
  adaptive/adaptive_codec.cpp
  adaptive/clip_plan.cpp
  adaptive/closed_loop.cpp
  adaptive/detail_solver.cpp
  adaptive/encode_attempt.cpp
  adaptive/knot_solver.cpp
  adaptive/lane_track.cpp
  adaptive/rotation_fit.cpp
  adaptive/rounding.cpp
  adaptive/section_writer.cpp
  adaptive/segment_shape.cpp
  adaptive/segmentation.cpp
  adaptive/target.cpp
  adaptive/value_fit.cpp
  adaptive/witnesses.cpp
  budget.cpp
  codecs.cpp
  compress.cpp
  decode_timing.cpp
  fixed_codecs.cpp
  fixed_track_writer.cpp
  overrides.cpp
  pack_writer.cpp
  presets.cpp
  settings.cpp
  skeleton_writer.cpp)
# Eigen's small products are only inlined at this level, and encoding spends much of its time in them.
target_compile_options(posepress_skeletal PRIVATE $<$<CONFIG:Release>:-O3>)
target_link_libraries(posepress_skeletal PUBLIC posepress_clip)
