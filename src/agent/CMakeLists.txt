# Installs the npm packages into the build folder, and joins the agent into one script, so that Node
# reads one file and V8 caches its code once.
set(NPM_DIR ${PROJECT_BINARY_DIR}/npm)
set(ACORN ${NPM_DIR}/node_modules/acorn/dist/acorn.js)
add_custom_command(
  OUTPUT ${NPM_DIR}/installed
  BYPRODUCTS ${ACORN}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${NPM_DIR}
  COMMAND ${CMAKE_COMMAND} -E copy package.json package-lock.json ${NPM_DIR}
  COMMAND ${CMAKE_COMMAND} -E chdir ${NPM_DIR} npm ci --silent --ignore-scripts --no-audit --no-fund
  COMMAND ${CMAKE_COMMAND} -E touch ${NPM_DIR}/installed
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS package-lock.json
  COMMENT "Installing acorn and node-api-headers from npm")
add_custom_target(npm_packages DEPENDS ${NPM_DIR}/installed)

file(GLOB MODULES CONFIGURE_DEPENDS *.js)
list(FILTER MODULES EXCLUDE REGEX "/boot\\.js$")
list(APPEND MODULES ${PROJECT_SOURCE_DIR}/src/events/events.json)
add_custom_command(
  OUTPUT ${DATA_DIR}/runtime/agent.js ${DATA_DIR}/runtime/boot.cjs
  COMMAND ${CMAKE_COMMAND} "-DMODULES=${MODULES};${ACORN}" -DOUTPUT=${DATA_DIR}/runtime/agent.js
          -P ${CMAKE_CURRENT_SOURCE_DIR}/bundle.cmake
  COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/boot.js ${DATA_DIR}/runtime/boot.cjs
  DEPENDS ${MODULES} boot.js bundle.cmake ${NPM_DIR}/installed
  VERBATIM)
add_custom_target(agent DEPENDS ${DATA_DIR}/runtime/agent.js)
add_dependencies(agent npm_packages)
