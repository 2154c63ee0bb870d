posepress_library(posepress_viewers)
set_target_properties(posepress_viewers PROPERTIES AUTOMOC ON)
target_link_libraries(posepress_viewers
  PUBLIC posepress_clip Qt6::Widgets
  PRIVATE Qt6::3DCore Qt6::3DRender)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB shaders CONFIGURE_DEPENDS ${resources}/shaders/*)
qt_add_resources(posepress_viewers shaders PREFIX / BASE ${resources} FILES ${shaders})
