find_package(assimp 5.2 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(ZLIB REQUIRED)

posepress_library(posepress_io
  asset_kind.cpp
  assimp/assimp_scene.cpp
  assimp/collada_reader.cpp
  assimp/collada_text.cpp
  bvh/bvh_reader.cpp
  bvh/bvh_scanner.cpp
  bvh/unit_guess.cpp
  compression_json.cpp
  export_target.cpp
  fbx/fbx_binary.cpp
  fbx/fbx_curve.cpp
  fbx/fbx_document.cpp
  fbx/fbx_model.cpp
  fbx/fbx_reader.cpp
  fbx/fbx_record.cpp
  fbx/fbx_take.cpp
  fbx/fbx_text.cpp
  files.cpp
  gltf/glb_animation.cpp
  gltf/glb_buffer.cpp
  gltf/glb_writer.cpp
  gltf/gltf_accessor.cpp
  gltf/gltf_document.cpp
  gltf/gltf_json.cpp
  gltf/gltf_primitive.cpp
  gltf/gltf_reader.cpp
  import.cpp
  json_object.cpp
  pack_export.cpp
  preview_export.cpp
  project.cpp
  report/csv_report.cpp
  report/html_report.cpp
  report/report.cpp
  report/report_table.cpp
  scene/asset_check.cpp
  scene/merge_mesh.cpp
  scene/selection.cpp
  scene/space.cpp
  scene/to_asset.cpp
  settings_file.cpp
  settings_format.cpp
  text.cpp
  units.cpp
  unpack.cpp)
target_link_libraries(posepress_io
  PUBLIC posepress_analysis nlohmann_json::nlohmann_json
  PRIVATE TinyGLTF::TinyGLTF Qt6::Gui ZLIB::ZLIB)

set(worker_dir libexec/posepress)
add_executable(posepress-assimp assimp/assimp_worker.cpp)
target_include_directories(posepress-assimp PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(posepress-assimp PRIVATE posepress_runtime assimp::assimp)
set_target_properties(posepress-assimp PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${worker_dir})
install(TARGETS posepress-assimp DESTINATION ${worker_dir})
add_dependencies(posepress_io posepress-assimp)
set_source_files_properties(assimp/assimp_scene.cpp PROPERTIES
  COMPILE_DEFINITIONS POSEPRESS_ASSIMP_WORKER="${worker_dir}/posepress-assimp")

add_subdirectory(sprites)
add_subdirectory(database)
add_subdirectory(cutout)
