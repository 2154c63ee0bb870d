find_package(astcenc REQUIRED)

posepress_library(posepress_sprites)
target_link_libraries(posepress_sprites PUBLIC posepress_core PRIVATE astcenc::astcenc)
# At -O2, GCC leaves the loops over pixels and costs unvectorized, and as position-independent code it does not
# inline the small functions in them.
target_compile_options(posepress_sprites PRIVATE $<$<CONFIG:Release>:-O3 -fno-semantic-interposition>)
