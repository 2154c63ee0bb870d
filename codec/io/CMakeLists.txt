find_package(assimp 5.2 REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_library(STB_LIBRARY stb REQUIRED)
find_library(WEBP_DEMUX_LIBRARY webpdemux REQUIRED)

posepress_library(posepress_io assimp_worker)
target_link_libraries(posepress_io
  PUBLIC posepress_analysis posepress_cutout posepress_database posepress_sprites nlohmann_json::nlohmann_json
  PRIVATE draco::draco meshoptimizer::meshoptimizer pugixml::pugixml TinyGLTF::TinyGLTF Qt6::Gui ZLIB::ZLIB
  zstd::libzstd_shared ${STB_LIBRARY} ${WEBP_DEMUX_LIBRARY})

set(worker_dir libexec/posepress)
add_executable(posepress-assimp assimp/assimp_worker.cpp)
target_include_directories(posepress-assimp PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(posepress-assimp PRIVATE posepress_runtime assimp::assimp)
set_target_properties(posepress-assimp PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${worker_dir})
install(TARGETS posepress-assimp DESTINATION ${worker_dir})
add_dependencies(posepress_io posepress-assimp)
target_compile_definitions(posepress_io PRIVATE POSEPRESS_ASSIMP_WORKER="${worker_dir}/posepress-assimp")
