target_sources(posepress PRIVATE database.cpp)
