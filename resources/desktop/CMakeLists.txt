install(FILES posepress-studio.desktop DESTINATION share/applications)
install(FILES posepress.xml DESTINATION share/mime/packages)
install(FILES ../icons/posepress.svg DESTINATION share/icons/hicolor/scalable/apps)
