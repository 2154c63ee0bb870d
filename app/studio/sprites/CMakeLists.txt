target_sources(posepress_studio_ui PRIVATE
  sprite_lists.cpp
  sprite_panels.cpp
  sprite_panes.cpp
  sprite_scenes.cpp
  sprite_workspace.cpp)
