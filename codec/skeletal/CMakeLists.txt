posepress_library(posepress_skeletal
  codecs.cpp
  compress.cpp
  decode_timing.cpp
  fixed_codecs.cpp
  fixed_track_writer.cpp
  loaded_pack.cpp
  pack_writer.cpp
  presets.cpp
  settings.cpp)
target_link_libraries(posepress_skeletal PUBLIC posepress_clip)
