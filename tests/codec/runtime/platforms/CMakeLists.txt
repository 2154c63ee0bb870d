# The same packs are played here and on each other platform, and must give the same numbers.
add_executable(play_packs play_packs.cpp ${PROJECT_SOURCE_DIR}/tests/support/pack_checksums.cpp)
target_include_directories(play_packs PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(play_packs PRIVATE Posepress::runtime)

set(script ${CMAKE_CURRENT_SOURCE_DIR}/platform_test.sh)
add_test(NAME platform_native_test COMMAND ${script} native ${PROJECT_BINARY_DIR})
set_tests_properties(platform_native_test PROPERTIES FIXTURES_SETUP platforms)
foreach(platform old_x86 aarch64 wasm windows)
  add_test(NAME platform_${platform}_test COMMAND ${script} ${platform} ${PROJECT_BINARY_DIR})
  set_tests_properties(platform_${platform}_test PROPERTIES FIXTURES_REQUIRED platforms SKIP_RETURN_CODE 77 TIMEOUT 900)
endforeach()
