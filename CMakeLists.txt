cmake_minimum_required(VERSION 4.4)
project(loopscope VERSION 0.1.0 LANGUAGES C)
if(NOT CMAKE_C_COMPILER_ID STREQUAL "GNU" OR CMAKE_C_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "loopscope needs GCC 16 or later, and ${CMAKE_C_COMPILER} is "
    "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}. Name another in CC, with a new build folder.")
endif()

option(LOOPSCOPE_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Werror -Wshadow -Wmissing-prototypes -Wvla)
# Events and jobs are unions that are read through more than one member.
add_compile_options(-fzero-init-padding-bits=unions)
include_directories(src ${PROJECT_BINARY_DIR}/generated)

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBS REQUIRED IMPORTED_TARGET glib-2.0 jansson libuv md4c ncursesw zlib)

# The executable finds its files in data/ beside it; see src/base/paths.c.
set(DATA_DIR ${PROJECT_BINARY_DIR}/data)
file(MAKE_DIRECTORY ${DATA_DIR}/runtime)
foreach(folder assets lessons)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${DATA_DIR}/${folder} SYMBOLIC)
endforeach()

set(EVENTS_HEADER ${PROJECT_BINARY_DIR}/generated/events.gen.h)
add_custom_command(
  OUTPUT ${EVENTS_HEADER}
  COMMAND ${CMAKE_COMMAND} -DINPUT=${PROJECT_SOURCE_DIR}/src/events/events.json
          -DOUTPUT=${EVENTS_HEADER} -P ${PROJECT_SOURCE_DIR}/src/events/generate.cmake
  DEPENDS src/events/events.json src/events/generate.cmake)
add_custom_target(events_header DEPENDS ${EVENTS_HEADER})

# What is loaded into Node comes first, since it is never sanitized: Node itself is not.
add_subdirectory(src/agent)
add_subdirectory(src/browser)
add_subdirectory(src/probe)

if(LOOPSCOPE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

file(GLOB CORE_SOURCES CONFIGURE_DEPENDS src/*/*.c src/view/*/*.c)
list(FILTER CORE_SOURCES EXCLUDE REGEX "/src/probe/[^/]*$|/src/cli/main\\.c$")
add_library(core STATIC ${CORE_SOURCES})
add_dependencies(core events_header)
target_compile_definitions(core PUBLIC LOOPSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(core PUBLIC PkgConfig::LIBS m)

add_executable(loopscope src/cli/main.c)
target_link_libraries(loopscope PRIVATE core)
add_dependencies(loopscope agent probe)

# The files that every event passes through are optimised as one, in the executable alone: the
# tests link their ordinary code, which keeps the build short. Branches on a kind beat jump tables.
if(NOT LOOPSCOPE_SANITIZE)
  set(PER_EVENT_SOURCES ${CORE_SOURCES})
  list(FILTER PER_EVENT_SOURCES INCLUDE REGEX
       "/src/(model/[^/]*|events/event|record/recording|explain/timing|view/(digest|promise_index))\\.c$")
  set_source_files_properties(${PER_EVENT_SOURCES} PROPERTIES
                              COMPILE_OPTIONS "-O3;-fno-jump-tables;-flto;-ffat-lto-objects")
  target_link_options(core INTERFACE
                      $<IF:$<STREQUAL:$<TARGET_PROPERTY:NAME>,loopscope>,-flto=auto,-fno-lto>)
endif()

include(src/install.cmake)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
