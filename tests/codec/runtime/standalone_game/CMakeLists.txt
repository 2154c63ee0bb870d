cmake_minimum_required(VERSION 3.16)
project(Game LANGUAGES CXX)

file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/copy)
file(COPY ${RUNTIME_DIR}/ DESTINATION ${PROJECT_BINARY_DIR}/copy)
add_subdirectory(${PROJECT_BINARY_DIR}/copy posepress)

add_executable(game game.cpp)
target_link_libraries(game PRIVATE Posepress::runtime)
target_compile_options(game PRIVATE -fno-exceptions -fno-rtti)
