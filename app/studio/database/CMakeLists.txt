target_sources(posepress_studio_ui PRIVATE
  clusters_panel.cpp
  database_settings_panel.cpp
  database_workspace.cpp
  methods_panel.cpp
  motion_panes.cpp
  motion_preview.cpp
  motion_timeline.cpp
  result_views.cpp)
