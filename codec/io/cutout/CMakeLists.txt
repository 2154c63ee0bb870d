target_sources(posepress_io PRIVATE
  cutout_project.cpp
  cutout_settings.cpp
  dragonbones_animation.cpp
  dragonbones_armature.cpp
  dragonbones_file.cpp
  dragonbones_values.cpp)
target_link_libraries(posepress_io PUBLIC posepress_keyposes)
