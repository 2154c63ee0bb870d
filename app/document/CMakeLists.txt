posepress_library(posepress_document
  clip_document.cpp
  comparison.cpp
  job.cpp
  loaded_project.cpp
  playback_clock.cpp
  project_export.cpp
  results.cpp
  tradeoff_survey.cpp)
set_target_properties(posepress_document PROPERTIES AUTOMOC ON)
target_link_libraries(posepress_document PUBLIC posepress_analysis posepress_io Qt6::Gui)
add_subdirectory(project)
