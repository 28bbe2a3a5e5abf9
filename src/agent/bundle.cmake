# Writes OUTPUT, an object of module functions keyed by file name.
# Its first line is a digest of the rest, and names V8's code cache.
set(bundle "")
foreach(path IN LISTS MODULES)
  get_filename_component(name "${path}" NAME_WE)
  file(READ "${path}" text)
  if(path MATCHES "\\.json$")
    set(text "module.exports = ${text};")
  elseif(name STREQUAL "acorn")
    # As it loads, acorn builds Unicode tables for six editions of the language. We parse the latest.
    string(REPLACE "list = [9, 10, 11, 12, 13, 14];" "list = [14];" text "${text}")
  endif()
  string(APPEND bundle "'${name}': function (module, exports, require) {\n${text}\n},\n")
endforeach()
string(MD5 digest "${bundle}")
file(WRITE "${OUTPUT}" "// ${digest}\n({\n${bundle}})\n")
