# A game outside the project. It takes the runtime from a checkout if POSEPRESS_SOURCE names one, or else as installed.
cmake_minimum_required(VERSION 3.25)
project(Game LANGUAGES CXX)
add_compile_options(-fno-exceptions -fno-rtti -Wall -Wextra -Wconversion -Werror)

if(POSEPRESS_SOURCE)
  include(FetchContent)
  FetchContent_Declare(Posepress SOURCE_DIR ${POSEPRESS_SOURCE})
  FetchContent_MakeAvailable(Posepress)
else()
  find_package(Posepress 0.1 REQUIRED)
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE Posepress::runtime)

posepress_add_pack(hero SETTINGS "my art/hero.json" OUTPUT packs/hero.ppk)
posepress_add_pack(moves SETTINGS "my art/moves.json" OUTPUT packs/moves.ppk)
posepress_add_pack(knight SETTINGS "my art/sprites.json" OUTPUT packs/knight/sprites.ppk)
posepress_add_pack(windup SETTINGS "my art/windup.json" OUTPUT packs/windup.ppk)
