target_sources(posepress_studio_ui PRIVATE
  sprite_lists.cpp
  sprite_form.cpp
  sprite_settings_panel.cpp
  sprite_source_panel.cpp
  sprite_panes.cpp
  sprite_scenes.cpp
  sprite_workspace.cpp)
