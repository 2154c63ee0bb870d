posepress_test(resample_test)
posepress_test(library_test)
posepress_test(error_map_test)
posepress_test(work_test)
