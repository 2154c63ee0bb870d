target_sources(posepress PRIVATE sprites.cpp)
