cmake_minimum_required(VERSION 3.16)
project(Game LANGUAGES CXX)

file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/copy)
file(COPY ${RUNTIME_DIR}/ DESTINATION ${PROJECT_BINARY_DIR}/copy)
add_subdirectory(${PROJECT_BINARY_DIR}/copy posepress)

foreach(program game game_loop)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE Posepress::runtime)
  target_compile_options(${program} PRIVATE -fno-exceptions -fno-rtti)
endforeach()
