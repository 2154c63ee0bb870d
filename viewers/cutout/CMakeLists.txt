target_sources(posepress_viewers PRIVATE rig_view.cpp)
