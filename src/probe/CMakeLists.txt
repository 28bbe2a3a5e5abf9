# One library, loaded twice: by LD_PRELOAD and as a Node-API addon. libuv and Node-API come from the
# host, so they are bound lazily: a version manager's shim is preloaded too, and has neither.
file(GLOB SOURCES CONFIGURE_DEPENDS *.c)
add_library(probe MODULE ${SOURCES} ../events/event.c)
add_dependencies(probe events_header npm_packages)
target_include_directories(probe SYSTEM PRIVATE
  ${PROJECT_BINARY_DIR}/npm/node_modules/node-api-headers/include ${LIBS_INCLUDE_DIRS})
target_compile_options(probe PRIVATE -U_FORTIFY_SOURCE -ftls-model=initial-exec)
target_link_options(probe PRIVATE -Wl,-z,lazy)
set_target_properties(probe PROPERTIES
  PREFIX "" SUFFIX ".node" LIBRARY_OUTPUT_DIRECTORY ${DATA_DIR}/runtime
  C_VISIBILITY_PRESET hidden INTERPROCEDURAL_OPTIMIZATION ON)
