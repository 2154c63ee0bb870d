target_sources(posepress_document PRIVATE
  budget_fitter.cpp
  clip_document_sources.cpp
  file_stamps.cpp
  project_edits.cpp
  project_survey.cpp
  source_watcher.cpp)
