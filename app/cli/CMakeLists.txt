find_package(CLI11 2.1 REQUIRED)

add_executable(posepress
  bench.cpp
  build.cpp
  clip_heading.cpp
  command_line.cpp
  compress.cpp
  compress_options.cpp
  compress_output.cpp
  console.cpp
  decode.cpp
  inspect.cpp
  main.cpp
  options.cpp
  pack_clips.cpp
  pack_commands.cpp
  pose.cpp
  project_options.cpp
  table.cpp)
target_link_libraries(posepress PRIVATE posepress_io CLI11::CLI11)
# This code only parses and prints, and its two header libraries take several times as long to build when optimized.
target_compile_options(posepress PRIVATE -O0)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS POSEPRESS_VERSION="${PROJECT_VERSION}")
install(TARGETS posepress DESTINATION bin)

add_subdirectory(sprites)
add_subdirectory(database)
add_subdirectory(cutout)
