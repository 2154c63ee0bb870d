posepress_library(posepress_clip)
# As for the skeletal codecs: the seen error is mostly small products.
target_compile_options(posepress_clip PRIVATE $<$<CONFIG:Release>:-O3>)
target_link_libraries(posepress_clip PUBLIC posepress_core Eigen3::Eigen)
