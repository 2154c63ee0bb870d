find_package(CLI11 2.1 REQUIRED)

add_executable(posepress)
posepress_take_folder(posepress)
target_link_libraries(posepress PRIVATE posepress_pipeline CLI11::CLI11)
# This code only parses and prints, and its two header libraries take several times as long to build when optimized.
target_compile_options(posepress PRIVATE -O0)
target_compile_definitions(posepress PRIVATE POSEPRESS_VERSION="${PROJECT_VERSION}")
install(TARGETS posepress DESTINATION bin)
