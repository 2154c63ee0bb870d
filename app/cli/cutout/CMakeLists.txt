target_sources(posepress PRIVATE cutout.cpp)
