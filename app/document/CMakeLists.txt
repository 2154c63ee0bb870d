posepress_library(posepress_document
  clip_document.cpp
  comparison.cpp
  job.cpp
  loaded_project.cpp
  playback_clock.cpp
  project_export.cpp
  results.cpp)
set_target_properties(posepress_document PROPERTIES AUTOMOC ON)
target_link_libraries(posepress_document PUBLIC posepress_io posepress_skeletal Qt6::Gui)
