target_sources(posepress PRIVATE sprite_output.cpp sprites.cpp)
