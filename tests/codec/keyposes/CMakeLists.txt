posepress_library(posepress_cutout_test_support generated_rigs.cpp timeline_sampler.cpp)
set_target_properties(posepress_cutout_test_support PROPERTIES AUTOMOC OFF)
target_link_libraries(posepress_cutout_test_support PUBLIC posepress_keyposes)
# The reference is timed against the runtime, so it gets the same optimization.
set_source_files_properties(timeline_sampler.cpp PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3>;-fno-math-errno")

posepress_test(keyposes_test LIBRARIES posepress_cutout_test_support)
