target_sources(posepress_studio_driver PRIVATE project_driver.cpp)
target_compile_definitions(posepress_studio_driver PRIVATE POSEPRESS_CLI="$<TARGET_FILE:posepress>")

foreach(test studio_fix_test studio_ship_test)
  posepress_test(${test} LIBRARIES posepress_studio_driver)
  add_dependencies(${test} posepress_samples posepress)
  set_tests_properties(${test} PROPERTIES RESOURCE_LOCK display)
endforeach()
