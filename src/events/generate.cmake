# Turns events.json into events.gen.h, so that C and JavaScript share one definition.
# Usage: cmake -DINPUT=events.json -DOUTPUT=events.gen.h -P generate.cmake
cmake_minimum_required(VERSION 4.4)
file(READ "${INPUT}" schema)

function(members_of json result)
  set(names "")
  string(JSON count LENGTH "${json}")
  math(EXPR last "${count} - 1")
  foreach(index RANGE ${last})
    string(JSON name MEMBER "${json}" ${index})
    list(APPEND names ${name})
  endforeach()
  set(${result} ${names} PARENT_SCOPE)
endfunction()

string(JSON version GET "${schema}" formatVersion)
string(JSON events GET "${schema}" events)
members_of("${events}" names)
foreach(name IN LISTS names)
  string(JSON event GET "${events}" ${name})
  string(JSON code GET "${event}" code)
  string(TOUPPER ${name} upper)
  string(APPEND kinds "  EVENT_${upper} = ${code},\n")

  string(JSON fields GET "${event}" fields)
  string(REGEX MATCHALL "[a-z_]+" fields "${fields}")
  list(LENGTH fields field_count)
  if(fields)
    list(JOIN fields ", " members)
    string(APPEND views "  struct { uint32_t ${members}; } ${name}_event; \\\n")
  endif()

  set(traits "")
  foreach(trait text step plain)
    string(JSON ignored ERROR_VARIABLE absent GET "${event}" ${trait})
    if(NOT absent)
      string(APPEND traits ", .${trait} = true")
    endif()
  endforeach()
  string(APPEND shapes "  [EVENT_${upper}] = {.known = true, .fields = ${field_count}${traits}}, \\\n")
endforeach()

string(JSON enums GET "${schema}" enums)
members_of("${enums}" enum_names)
foreach(enum IN LISTS enum_names)
  string(JSON values GET "${enums}" ${enum})
  members_of("${values}" names)
  string(REGEX REPLACE "_kind$" "" prefix ${enum})
  string(TOUPPER ${prefix} prefix)
  set(limit 0)
  set(labels "")
  string(APPEND declarations "enum ${enum} {\n")
  foreach(name IN LISTS names)
    string(JSON value GET "${values}" ${name})
    string(TOUPPER ${name} upper)
    string(APPEND declarations "  ${prefix}_${upper} = ${value},\n")
    string(APPEND labels "[${value}] = \"${name}\", ")
    if(value GREATER_EQUAL limit)
      math(EXPR limit "${value} + 1")
    endif()
  endforeach()
  string(APPEND declarations "};\nenum { ${prefix}_COUNT = ${limit} };\n#define ${prefix}_NAMES {${labels}}\n\n")
endforeach()

file(WRITE "${OUTPUT}" "/* Generated from src/events/events.json. */
#pragma once

enum { FORMAT_VERSION = ${version} };

enum event_kind {\n${kinds}};

${declarations}#define EVENT_VIEWS \\\n${views}
#define EVENT_SHAPES \\\n${shapes}\n")
