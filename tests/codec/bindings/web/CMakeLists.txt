# Only wasm/build.sh links these, but building them here keeps them under the compiler's warnings and the lint.
file(GLOB wasm_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/codec/bindings/web/wasm/*.cpp)
add_library(web_wasm_sources OBJECT ${wasm_sources})
target_link_libraries(web_wasm_sources PRIVATE Posepress::c_static Posepress::runtime)

set(script ${CMAKE_CURRENT_SOURCE_DIR}/web_test.sh)
add_test(NAME web_build_test COMMAND ${script} build ${PROJECT_BINARY_DIR})
set_tests_properties(web_build_test PROPERTIES FIXTURES_SETUP web SKIP_RETURN_CODE 77 TIMEOUT 600)
file(GLOB tests CONFIGURE_DEPENDS *_test.ts)
foreach(test IN LISTS tests)
  cmake_path(GET test STEM name)
  add_test(NAME web_${name} COMMAND ${script} ${name} ${PROJECT_BINARY_DIR})
  set_tests_properties(web_${name} PROPERTIES FIXTURES_REQUIRED web SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
