# Installation and the Debian package. The layout is fixed, because loopscope finds its files
# relative to itself; see src/base/paths.c.
file(GLOB MANUAL_SOURCES CONFIGURE_DEPENDS src/cli/manual/*.c)
add_executable(write_manual ${MANUAL_SOURCES})
target_link_libraries(write_manual PRIVATE core)
add_dependencies(loopscope write_manual) # so that whatever built loopscope can install it

install(TARGETS loopscope DESTINATION bin)
install(DIRECTORY assets lessons ${DATA_DIR}/runtime DESTINATION lib/loopscope)
install(DIRECTORY docs/ DESTINATION share/doc/loopscope)
install(FILES ${PROJECT_BINARY_DIR}/npm/node_modules/acorn/LICENSE
        DESTINATION share/doc/loopscope RENAME acorn-LICENSE)

function(install_manual kind language folder name)
  set(written ${PROJECT_BINARY_DIR}/generated/${kind}.${language})
  install(CODE "execute_process(COMMAND [[$<TARGET_FILE:write_manual>]] ${kind} ${language}
                                OUTPUT_FILE [[${written}]] COMMAND_ERROR_IS_FATAL ANY)
                file(INSTALL [[${written}]] DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${folder}\"
                     RENAME ${name} FILE_PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
                file(REMOVE [[${written}]])")
endfunction()
install_manual(man en share/man/man1 loopscope.1)
install_manual(man zh share/man/zh_CN/man1 loopscope.1)
install_manual(bash en share/bash-completion/completions loopscope)
install_manual(zsh en share/zsh/site-functions _loopscope)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The loopscope project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "step through the event loop of a real Node.js run")
set(CPACK_PACKAGE_DESCRIPTION
    "loopscope runs a program in Node.js and shows the call stack and every queue,
one callback at a time, forwards and back. It comes with lessons and a quiz.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "nodejs (>= 18)")
include(CPack)

# Debian's zsh looks in site-functions only under /usr/local.
install(CODE [[
  if(CMAKE_INSTALL_PREFIX STREQUAL "/usr" AND EXISTS /etc/debian_version)
    set(zsh "$ENV{DESTDIR}/usr/share/zsh")
    file(MAKE_DIRECTORY "${zsh}/vendor-completions")
    file(CREATE_LINK ../site-functions/_loopscope "${zsh}/vendor-completions/_loopscope" SYMBOLIC)
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES /usr/share/zsh/vendor-completions/_loopscope)
  endif()]])
