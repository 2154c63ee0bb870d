cmake_minimum_required(VERSION 3.16)
project(Example LANGUAGES C)

find_package(Posepress 0.1 REQUIRED)
add_executable(example example.c)
target_link_libraries(example PRIVATE Posepress::c)

add_executable(example_static example.c)
target_link_libraries(example_static PRIVATE Posepress::c_static)
