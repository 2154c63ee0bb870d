target_sources(posepress_widgets PRIVATE chunk_legend.cpp quad_chart.cpp)
