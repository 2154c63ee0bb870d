add_subdirectory(desktop)
add_subdirectory(samples)
