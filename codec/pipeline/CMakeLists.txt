posepress_library(posepress_pipeline)
target_link_libraries(posepress_pipeline PUBLIC posepress_io PRIVATE Qt6::Gui)
