# The program behind scripts/bench. It is built with the tests, so that it keeps compiling.
file(GLOB BENCH_SOURCES CONFIGURE_DEPENDS *.c)
add_executable(bench ${BENCH_SOURCES})
target_compile_definitions(bench PRIVATE
  LOOPSCOPE_PATH="$<TARGET_FILE:loopscope>"
  SAMPLES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/programs"
  WORK_DIR="${CMAKE_CURRENT_BINARY_DIR}/work"
  DOCS_PAGE="${PROJECT_SOURCE_DIR}/docs/speed.md")
target_link_libraries(bench PRIVATE PkgConfig::LIBS m util)
add_dependencies(bench loopscope)
