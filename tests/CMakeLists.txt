set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
set(CMAKE_AUTOMOC ON)

# posepress_test(NAME [SOURCES more.cpp...] [LIBRARIES target...]) builds NAME.cpp as a Qt Test and registers it.
function(posepress_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${name}.cpp ${test_SOURCES})
  target_link_libraries(${name} PRIVATE posepress_test_support Qt6::Test ${test_LIBRARIES})
  # Checking code gains nothing from the optimizer, and builds much faster without it.
  target_compile_options(${name} PRIVATE -O0)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endfunction()

foreach(folder
    support
    codec/runtime
    codec/core
    codec/clip
    codec/skeletal
    codec/analysis
    codec/sprites
    codec/database
    codec/cutout
    codec/io
    resources
    widgets
    viewers
    app/cli
    app/document
    app/studio
    fuzz
    install
    bench)
  add_subdirectory(${folder})
endforeach()
