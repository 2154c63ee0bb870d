find_package(nlohmann_json 3.11 REQUIRED)
find_package(TinyGLTF REQUIRED)

posepress_library(posepress_io
  bvh/bvh_reader.cpp
  bvh/bvh_scanner.cpp
  bvh/unit_guess.cpp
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
  project.cpp
  scene/asset_check.cpp
  scene/merge_mesh.cpp
  scene/selection.cpp
  scene/space.cpp
  scene/to_asset.cpp
  settings_file.cpp
  text.cpp
  units.cpp
  unpack.cpp)
target_link_libraries(posepress_io PUBLIC posepress_skeletal nlohmann_json::nlohmann_json PRIVATE Qt6::Core TinyGLTF::TinyGLTF)
