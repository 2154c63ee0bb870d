posepress_library(posepress_cutout_test_support _test.cpp)
set_target_properties(posepress_cutout_test_support PROPERTIES AUTOMOC OFF)
target_link_libraries(posepress_cutout_test_support PUBLIC posepress_cutout)
# The reference is timed against the runtime, so it gets the same optimization.
target_compile_options(posepress_cutout_test_support PRIVATE $<$<CONFIG:Release>:-O3> -fno-math-errno)

posepress_test(cutout_test LIBRARIES posepress_cutout_test_support)
