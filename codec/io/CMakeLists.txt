find_package(assimp 5.2 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(ZLIB REQUIRED)

posepress_library(posepress_io
  asset_kind.cpp
  assimp/assimp_scene.cpp
  assimp/collada_reader.cpp
  bvh/bvh_reader.cpp
  bvh/bvh_scanner.cpp
  bvh/unit_guess.cpp
  compression_json.cpp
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
# tinygltf must come before Assimp, whose Draco library exports the same symbols from another version of it.
target_link_libraries(posepress_io
  PUBLIC posepress_analysis nlohmann_json::nlohmann_json
  PRIVATE TinyGLTF::TinyGLTF assimp::assimp Qt6::Gui ZLIB::ZLIB)

add_subdirectory(sprites)
add_subdirectory(database)
add_subdirectory(cutout)
