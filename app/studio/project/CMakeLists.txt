target_sources(posepress_studio_ui PRIVATE
  bones_panel.cpp
  budget_bar.cpp
  clips_panel.cpp
  dialogs.cpp
  problems_panel.cpp
  project_panels.cpp
  scope_frame.cpp
  sources_panel.cpp)
