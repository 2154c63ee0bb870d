add_subdirectory(runtime)
add_subdirectory(clip)
add_subdirectory(skeletal)
add_subdirectory(io)
