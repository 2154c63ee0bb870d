target_sources(posepress_viewers PRIVATE sprite_view.cpp)
