# The page's agent: the modules of src/agent that need no Node, and those of page/, which take the
# place of any with the same name.
set(AGENT_DIR ${PROJECT_SOURCE_DIR}/src/agent)
file(GLOB MODULES CONFIGURE_DEPENDS page/*.js ${AGENT_DIR}/rewrite*.js)
foreach(name activation bundle-loader definitions error-messages first-keys folding function-text
        insertions parser preview primitives pristine properties quiet-code scopes secrets shadow-stack
        sink sites sketch syntax tight-loops tracer variables walker watches wrap)
  list(APPEND MODULES ${AGENT_DIR}/${name}.js)
endforeach()
list(APPEND MODULES ${PROJECT_SOURCE_DIR}/src/events/events.json)
set(NPM_DIR ${PROJECT_BINARY_DIR}/npm)
add_custom_command(
  OUTPUT ${DATA_DIR}/runtime/page.js
  COMMAND ${CMAKE_COMMAND} "-DMODULES=${MODULES};${NPM_DIR}/node_modules/acorn/dist/acorn.js"
          -DOUTPUT=${DATA_DIR}/runtime/page.js -P ${AGENT_DIR}/bundle.cmake
  DEPENDS ${MODULES} ${AGENT_DIR}/bundle.cmake ${NPM_DIR}/installed
  VERBATIM)
add_custom_target(page_agent DEPENDS ${DATA_DIR}/runtime/page.js)
add_dependencies(page_agent npm_packages)
add_dependencies(agent page_agent)
