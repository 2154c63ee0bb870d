posepress_library(posepress_studio_ui ^main.cpp)
set_target_properties(posepress_studio_ui PROPERTIES AUTOMOC ON)
target_link_libraries(posepress_studio_ui PUBLIC posepress_document posepress_viewers posepress_widgets)

add_executable(posepress-studio main.cpp)
target_compile_definitions(posepress-studio PRIVATE POSEPRESS_STUDIO_VERSION="${PROJECT_VERSION}")
target_link_libraries(posepress-studio PRIVATE posepress_studio_ui)
install(TARGETS posepress-studio DESTINATION bin)
