set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
find_package(ZLIB REQUIRED)
add_compile_definitions(
  SAMPLES_DIR="${POSEPRESS_SAMPLES_DIR}"
  POSEPRESS_PROGRAM="$<TARGET_FILE:posepress>"
  POSEPRESS_STUDIO="$<TARGET_FILE:posepress-studio>")

# Another build of these targets' sources, under ASan and UBSan. As objects they take the place of the libraries' own.
set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
foreach(library runtime c_static io)
  get_target_property(folder posepress_${library} SOURCE_DIR)
  get_target_property(sources posepress_${library} SOURCES)
  list(FILTER sources INCLUDE REGEX "[.]cpp$")
  add_library(sanitized_${library} OBJECT)
  foreach(source IN LISTS sources)
    get_source_file_property(group ${folder}/${source} TARGET_DIRECTORY posepress_${library} UNITY_GROUP)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
    target_sources(sanitized_${library} PRIVATE ${source})
    if(group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
  set_target_properties(sanitized_${library} PROPERTIES
    UNITY_BUILD ${POSEPRESS_UNITY} UNITY_BUILD_MODE GROUP EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(sanitized_${library} PRIVATE $<TARGET_PROPERTY:posepress_${library},INCLUDE_DIRECTORIES>)
  target_compile_definitions(sanitized_${library} PRIVATE $<TARGET_PROPERTY:posepress_${library},COMPILE_DEFINITIONS>)
  # The libraries' own build has had the warnings, and GCC makes up more of them under sanitizers.
  target_compile_options(sanitized_${library} PRIVATE ${sanitizers} -O0 -g1 -w)
endforeach()
target_compile_options(sanitized_runtime PRIVATE -O1 -fno-exceptions -fno-rtti)

# posepress_tests(FOLDER [DISPLAY] [SANITIZED] [LIBRARIES target...]) makes a Qt Test of each NAME_test.cpp in a folder.
# A SANITIZED one runs twice: as the product is built, and as NAME_test_sanitized.
function(posepress_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 test "DISPLAY;SANITIZED" "" "LIBRARIES")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_library(${name}_code OBJECT ${source})
    set_target_properties(${name}_code PROPERTIES AUTOMOC ON)
    target_link_libraries(${name}_code PUBLIC posepress_test_support Qt6::Test ${test_LIBRARIES})
    target_compile_definitions(${name}_code PRIVATE FIXTURES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/${folder}/fixtures")
    # Checking code gains nothing from the optimizer, and builds much faster without it.
    target_compile_options(${name}_code PRIVATE -O0)
    set(programs ${name})
    if(test_SANITIZED)
      list(APPEND programs ${name}_sanitized)
    endif()
    foreach(program IN LISTS programs)
      add_executable(${program})
      target_link_libraries(${program} PRIVATE ${name}_code)
      add_test(NAME ${program} COMMAND ${program})
      set_tests_properties(${program} PROPERTIES TIMEOUT 600)
    endforeach()
    if(test_SANITIZED)
      target_link_libraries(${name}_sanitized PRIVATE sanitized_runtime sanitized_c_static sanitized_io)
      target_link_options(${name}_sanitized PRIVATE ${sanitizers})
    endif()
    if(test_DISPLAY)
      # Windows on one display take the keyboard and the pointer from each other.
      set_tests_properties(${name} PROPERTIES RESOURCE_LOCK display)
    endif()
  endforeach()
endfunction()

# What tests share: every source that is neither a test nor a program of its own.
posepress_library(posepress_test_support "_test.cpp$" "^(app|bench|install|codec/runtime)/" "fuzzer_main")
find_library(WEBP_LIBRARY webp REQUIRED)
target_link_libraries(posepress_test_support PUBLIC
  posepress_pipeline posepress_c_static posepress_knight Qt6::Gui ZLIB::ZLIB ${WEBP_LIBRARY})
target_compile_definitions(posepress_test_support PUBLIC
  INPUTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/inputs"
  SEEDS_DIR="${PROJECT_BINARY_DIR}/fuzz"
  POSEPRESS_FUZZ_COMPANIONS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/companions")

# The reference is timed against the runtime, so it gets the same optimization.
set_source_files_properties(codec/cutout/timeline_sampler.cpp PROPERTIES
  COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3>;-fno-math-errno")

add_library(posepress_studio_driver STATIC app/studio/studio_driver.cpp app/studio/clips/project_driver.cpp)
set_target_properties(posepress_studio_driver PROPERTIES UNITY_BUILD ${POSEPRESS_UNITY})
target_compile_options(posepress_studio_driver PRIVATE -O0)
target_link_libraries(posepress_studio_driver PUBLIC posepress_studio_ui posepress_test_support Qt6::Test)

foreach(folder codec/runtime codec/runtime/cutout codec/runtime/database codec/runtime/sprites
               codec/bindings/c codec/io codec/io/cutout codec/io/sprites fuzz)
  posepress_tests(${folder} SANITIZED)
endforeach()
foreach(folder codec/core codec/clip codec/skeletal codec/analysis codec/sprites codec/database codec/cutout
               codec/pipeline resources app/cli app/cli/cutout app/cli/database app/cli/sprites)
  posepress_tests(${folder})
endforeach()
posepress_tests(widgets LIBRARIES posepress_widgets)
posepress_tests(viewers DISPLAY LIBRARIES posepress_viewers)
posepress_tests(app/document LIBRARIES posepress_document)
foreach(folder app/studio app/studio/clips app/studio/cutout app/studio/database app/studio/sprites)
  posepress_tests(${folder} DISPLAY LIBRARIES posepress_studio_driver)
endforeach()

# It replaces operator new, so only the tests that count its calls may link it.
foreach(test clip_test crowd_test cutout_runtime_test cutout_drawing_test c_api_test)
  target_sources(${test}_code PRIVATE codec/runtime/cutout/counted_memory.cpp)
endforeach()
target_compile_definitions(cutout_cli_test_code PRIVATE
  GAME_LOOP_PROGRAM="${PROJECT_BINARY_DIR}/tests/codec/runtime/standalone_game/game_loop")
set_tests_properties(cutout_cli_test PROPERTIES FIXTURES_REQUIRED standalone_game)

# Only fuzz.sh links it, but building it here keeps it under the compiler's warnings and the lint.
add_library(fuzzer_main OBJECT fuzz/fuzzer_main.cpp)
target_include_directories(fuzzer_main PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(fuzzer_main PRIVATE POSEPRESS_FUZZ_TARGET=json)
target_compile_options(fuzzer_main PRIVATE -O0)

add_subdirectory(codec/runtime)
add_subdirectory(codec/bindings/c)
add_subdirectory(codec/bindings/csharp)
add_subdirectory(codec/bindings/web)
add_subdirectory(install)
add_subdirectory(bench)
