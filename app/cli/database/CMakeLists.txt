target_sources(posepress PRIVATE database.cpp database_output.cpp database_pack.cpp)
