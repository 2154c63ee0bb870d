posepress_test(bvh_test LIBRARIES posepress_io)
posepress_test(fbx_collada_test SOURCES fbx_file.cpp LIBRARIES posepress_io)
posepress_test(gltf_test SOURCES gltf_file.cpp LIBRARIES posepress_io)
posepress_test(project_files_test LIBRARIES posepress_io)
