find_package(meshoptimizer REQUIRED)

posepress_library(posepress_skeletal)
# Eigen's small products are only inlined at this level, and encoding spends much of its time in them.
target_compile_options(posepress_skeletal PRIVATE $<$<CONFIG:Release>:-O3>)
target_link_libraries(posepress_skeletal PUBLIC posepress_clip PRIVATE meshoptimizer::meshoptimizer)
