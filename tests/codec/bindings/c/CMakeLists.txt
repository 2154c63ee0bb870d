add_test(NAME c_install_test
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/c_install_test.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
set_tests_properties(c_install_test PROPERTIES TIMEOUT 600)
