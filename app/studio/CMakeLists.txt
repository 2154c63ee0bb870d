posepress_library(posepress_studio_ui
  asset_workspace.cpp
  bound_views.cpp
  character_panes.cpp
  clip_status.cpp
  clip_workspace.cpp
  commands.cpp
  dock_layout.cpp
  document_files.cpp
  document_notices.cpp
  export_actions.cpp
  known_files.cpp
  main_window.cpp
  pane_content.cpp
  pane_deck.cpp
  recent_files.cpp
  screenshot.cpp
  settings_panel.cpp
  shared_controls.cpp
  skeleton_panel.cpp
  status_bar.cpp
  timeline_panel.cpp
  transport_bar.cpp
  workspace.cpp
  workspace_kinds.cpp
  workspace_tabs.cpp)
set_target_properties(posepress_studio_ui PROPERTIES AUTOMOC ON)
target_link_libraries(posepress_studio_ui PUBLIC posepress_document posepress_viewers posepress_widgets)
add_subdirectory(inspection)
add_subdirectory(project)

add_executable(posepress-studio main.cpp)
target_compile_definitions(posepress-studio PRIVATE POSEPRESS_STUDIO_VERSION="${PROJECT_VERSION}")
target_link_libraries(posepress-studio PRIVATE posepress_studio_ui)
install(TARGETS posepress-studio DESTINATION bin)

add_subdirectory(sprites)
add_subdirectory(database)
add_subdirectory(cutout)
