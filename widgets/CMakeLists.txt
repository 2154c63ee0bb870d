posepress_library(posepress_widgets
  bar_table.cpp
  clip_list.cpp
  comparison_table.cpp
  curve_plot.cpp
  error_grid.cpp
  heat_legend.cpp
  heat_scale.cpp
  heatmap.cpp
  labels.cpp
  notice.cpp
  override_box.cpp
  pane_caption.cpp
  progress_strip.cpp
  row_outline.cpp
  skeleton_tree.cpp
  text.cpp
  theme.cpp
  time_view.cpp
  tradeoff_chart.cpp
  value_sliders.cpp
  welcome_page.cpp)
set_target_properties(posepress_widgets PROPERTIES AUTOMOC ON)
target_link_libraries(posepress_widgets PUBLIC Qt6::Widgets PRIVATE Qt6::Svg)
add_subdirectory(project)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB icons CONFIGURE_DEPENDS ${resources}/icons/*.svg)
qt_add_resources(posepress_widgets theme PREFIX / BASE ${resources} FILES ${icons} ${resources}/theme.qss)
add_subdirectory(sprites)
add_subdirectory(database)
