posepress_test(bvh_test LIBRARIES posepress_io)
posepress_test(fbx_collada_test SOURCES fbx_file.cpp LIBRARIES posepress_io)
posepress_test(gltf_test SOURCES gltf_file.cpp LIBRARIES posepress_io)
posepress_test(project_files_test SOURCES fbx_file.cpp gltf_file.cpp LIBRARIES posepress_io)
posepress_test(report_test LIBRARIES posepress_io Qt6::Gui)

add_subdirectory(sprites)
add_subdirectory(cutout)
