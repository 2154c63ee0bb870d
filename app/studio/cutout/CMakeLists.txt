target_sources(posepress_studio_ui PRIVATE
  cutout_workspace.cpp
  markers_panel.cpp
  rig_panes.cpp
  rig_settings_panel.cpp
  rig_stage.cpp)
