posepress_test(fuzz_inputs_test SOURCES file_targets.cpp pack_target.cpp LIBRARIES posepress_io)
target_compile_definitions(fuzz_inputs_test PRIVATE
  INPUTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/inputs"
  POSEPRESS_FUZZ_COMPANIONS="${CMAKE_CURRENT_SOURCE_DIR}/companions")

# Only fuzz.sh links it, but building it here keeps it under the compiler's warnings and the lint.
add_library(fuzzer_main OBJECT fuzzer_main.cpp)
set_target_properties(fuzzer_main PROPERTIES AUTOMOC OFF)
target_include_directories(fuzzer_main PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(fuzzer_main PRIVATE POSEPRESS_FUZZ_TARGET=json)
target_compile_options(fuzzer_main PRIVATE -O0)
