target_sources(posepress_studio_ui PRIVATE
  bone_panel.cpp
  bytes_panel.cpp
  inspection_panel.cpp
  loss_controls.cpp
  shown_errors.cpp
  tradeoff_panel.cpp)
