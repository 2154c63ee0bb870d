target_sources(posepress_widgets PRIVATE cluster_map.cpp span_lanes.cpp)
