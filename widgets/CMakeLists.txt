posepress_library(posepress_widgets)
set_target_properties(posepress_widgets PROPERTIES AUTOMOC ON)
target_link_libraries(posepress_widgets PUBLIC Qt6::Widgets PRIVATE Qt6::Svg)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB icons CONFIGURE_DEPENDS ${resources}/icons/*.svg)
qt_add_resources(posepress_widgets theme PREFIX / BASE ${resources} FILES ${icons} ${resources}/theme.qss)
