posepress_library(posepress_studio_driver studio_driver.cpp)
set_target_properties(posepress_studio_driver PROPERTIES AUTOMOC OFF)
target_compile_options(posepress_studio_driver PRIVATE -O0)
target_compile_definitions(posepress_studio_driver PRIVATE POSEPRESS_SAMPLES_DIR="${POSEPRESS_SAMPLES_DIR}")
target_link_libraries(posepress_studio_driver PUBLIC posepress_studio_ui posepress_test_support Qt6::Test)

posepress_test(studio_test LIBRARIES posepress_studio_driver)
add_dependencies(studio_test posepress_samples)

posepress_test(inspection_test LIBRARIES posepress_studio_driver)
add_dependencies(inspection_test posepress_samples)

posepress_test(studio_files_test LIBRARIES posepress_studio_driver)
add_dependencies(studio_files_test posepress_samples posepress posepress-studio)
target_compile_definitions(studio_files_test PRIVATE
  POSEPRESS_CLI="$<TARGET_FILE:posepress>"
  POSEPRESS_STUDIO="$<TARGET_FILE:posepress-studio>")

posepress_test(workspaces_test LIBRARIES posepress_studio_driver)
add_dependencies(workspaces_test posepress_samples)

# Windows on one display take the keyboard and the pointer from each other.
set_tests_properties(studio_test inspection_test studio_files_test workspaces_test PROPERTIES RESOURCE_LOCK display)

add_executable(studio_bench studio_bench.cpp)
target_link_libraries(studio_bench PRIVATE posepress_studio_driver)

add_subdirectory(project)

add_subdirectory(sprites)
add_subdirectory(database)
add_subdirectory(cutout)
