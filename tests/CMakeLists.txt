# tests/unit/NAME_test.c are GLib test programs; tests/**/NAME.test.js run under node:test.
file(GLOB UNIT_SUPPORT CONFIGURE_DEPENDS support/*.c)
file(GLOB UNIT_TESTS CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS UNIT_TESTS)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source} ${UNIT_SUPPORT})
  target_include_directories(${name} PRIVATE .)
  target_compile_definitions(${name} PRIVATE TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(${name} PRIVATE core)
  # Beside loopscope, so that they find the same data folder.
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(${name} agent probe)
  add_test(NAME unit/${name} COMMAND ${name})
endforeach()

file(GLOB_RECURSE SCRIPT_TESTS CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.test.js)
foreach(script IN LISTS SCRIPT_TESTS)
  string(REPLACE ".test.js" "" name ${script})
  add_test(NAME ${name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_tests_properties(${name} PROPERTIES TIMEOUT 2400 ENVIRONMENT
    "LOOPSCOPE=$<TARGET_FILE:loopscope>;NODE_PATH=${PROJECT_BINARY_DIR}/npm/node_modules")
endforeach()

add_subdirectory(bench)

# The longest start first.
set_tests_properties(lessons/course quiz/puzzles races/measured PROPERTIES COST 1000)
# These keep two browsers busy, and a page that is starved for two seconds is taken to have ended.
set_tests_properties(browser/programs browser/runs PROPERTIES PROCESSORS 2)
