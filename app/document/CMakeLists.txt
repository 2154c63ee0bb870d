posepress_library(posepress_document
  built_document.cpp
  clip_document.cpp
  comparison.cpp
  document.cpp
  file_watch.cpp
  job.cpp
  loaded_project.cpp
  playback_clock.cpp
  project_export.cpp
  results.cpp
  timeline.cpp
  tradeoff_survey.cpp)
set_target_properties(posepress_document PROPERTIES AUTOMOC ON)
target_link_libraries(posepress_document PUBLIC posepress_analysis posepress_io Qt6::Gui)
add_subdirectory(project)
add_subdirectory(sprites)
add_subdirectory(database)
add_subdirectory(cutout)
