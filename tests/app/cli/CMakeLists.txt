# A test that runs the real program, and may use the samples.
function(posepress_cli_test name)
  posepress_test(${name} LIBRARIES posepress_io ${ARGN})
  target_compile_definitions(${name} PRIVATE
    POSEPRESS_PROGRAM="$<TARGET_FILE:posepress>"
    SAMPLES_DIR="${POSEPRESS_SAMPLES_DIR}")
  add_dependencies(${name} posepress posepress_samples)
endfunction()

posepress_cli_test(cli_test)
posepress_cli_test(export_safety_test)

add_subdirectory(sprites)
add_subdirectory(database)
add_subdirectory(cutout)
