target_sources(posepress_io PRIVATE
  atlas_json.cpp
  frame_names.cpp
  image_file.cpp
  sprite_export.cpp
  sprite_import.cpp
  sprite_json.cpp
  sprite_project.cpp)
target_link_libraries(posepress_io PUBLIC posepress_sprites)
