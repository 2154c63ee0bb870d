posepress_library(posepress_database)
# Eigen would otherwise order its sums by the processor's cache sizes, and the bytes would depend on the machine.
target_compile_definitions(posepress_database PRIVATE EIGEN_NO_CPUID)
target_link_libraries(posepress_database PUBLIC posepress_skeletal)
