target_sources(posepress_widgets PRIVATE budget_dialog.cpp marks.cpp problem_list.cpp)
