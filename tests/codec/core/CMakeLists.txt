posepress_test(work_test)
