# The runtime is built again with ThreadSanitizer, which sees only the code that it has instrumented.
include(CheckCXXSourceCompiles)
block(SCOPE_FOR VARIABLES)
  set(CMAKE_REQUIRED_FLAGS -fsanitize=thread)
  set(CMAKE_REQUIRED_LINK_OPTIONS -fsanitize=thread)
  check_cxx_source_compiles("int main() { return 0; }" POSEPRESS_HAS_TSAN)
endblock()
set(crowd_program "")
if(POSEPRESS_HAS_TSAN)
  get_target_property(runtime_sources posepress_runtime SOURCES)
  list(FILTER runtime_sources EXCLUDE REGEX "/(sprite|database|motion)[^/]*$")
  add_executable(threaded_crowd threaded_crowd.cpp ${runtime_sources})
  
  target_include_directories(threaded_crowd PRIVATE ${PROJECT_SOURCE_DIR}/codec/runtime/include)
  target_compile_options(threaded_crowd PRIVATE -fsanitize=thread -O1 -g1)
  target_link_options(threaded_crowd PRIVATE -fsanitize=thread)
  target_link_libraries(threaded_crowd PRIVATE Threads::Threads)
  set(crowd_program $<TARGET_FILE:threaded_crowd>)
endif()
add_test(NAME thread_sanitizer_test
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/thread_sanitizer_test.sh "${crowd_program}"
    ${CMAKE_CURRENT_SOURCE_DIR}/fixtures/v1-rig.ppk ${CMAKE_CURRENT_SOURCE_DIR}/../fixtures/v1-adaptive.ppk)
set_tests_properties(thread_sanitizer_test PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
