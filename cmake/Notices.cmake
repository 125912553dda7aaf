# Installs share/doc/openwolf/NOTICES.md, which names the code of others that is compiled in or
# shipped, and beside it each licence's text as the package that the code came from gives it.

set(notices ${PROJECT_BINARY_DIR}/share/doc/openwolf)
set(rows "")
set(WOLF_MISSING_LICENCES "")
file(REMOVE_RECURSE ${notices})

# wolf_notice(TITLE LICENCE FILE-NAME PATTERN [FROM TEXT]): takes the last file that matches, or
# only its paragraph that starts with TEXT.
function(wolf_notice title licence name pattern)
  cmake_parse_arguments(PARSE_ARGV 4 ARG "" "FROM" "")
  file(GLOB found ${pattern})
  set(text "")
  if(found)
    list(GET found -1 source)
    file(READ ${source} text)
  endif()
  if(ARG_FROM)
    string(REGEX MATCH "${ARG_FROM}(\n[^\n]+)+\n" text "${text}")
  endif()
  if(text STREQUAL "")
    set(link "not found where this was built")
    list(APPEND WOLF_MISSING_LICENCES ${name})
  else()
    set(link "[${name}.txt](licences/${name}.txt)")
    file(WRITE ${notices}/licences/${name}.txt "${text}")
  endif()
  string(APPEND rows "| ${title} | ${licence} | ${link} |\n")
  return(PROPAGATE rows WOLF_MISSING_LICENCES)
endfunction()

# The system's libraries. Debian and Ubuntu keep their licences here.
set(doc /usr/share/doc)
if(OPENWOLF_SOURCES)
  set(doc ${OPENWOLF_SOURCES}/licences)
endif()
wolf_notice(Boost BSL-1.0 boost ${doc}/libboost[0-9]*[0-9]-dev/copyright
            FROM "Boost Software License - Version 1.0 - August 17th, 2003")
wolf_notice(CLI11 BSD-3-Clause cli11 ${doc}/libcli11-dev/copyright)
wolf_notice(fmt MIT fmt ${doc}/libfmt-dev/copyright)
wolf_notice(libmd "BSD, ISC and others" md ${doc}/libmd-dev/copyright)
wolf_notice(minizip Zlib minizip ${doc}/libminizip-dev/copyright)
wolf_notice(RE2 BSD-3-Clause re2 ${doc}/libre2-dev/copyright)
wolf_notice(Snowball BSD-3-Clause stemmer ${doc}/libstemmer-dev/copyright)
wolf_notice(SQLite "Public domain" sqlite ${doc}/libsqlite3-dev/copyright)
wolf_notice(toml++ MIT toml ${doc}/libtomlplusplus-dev/copyright)
wolf_notice(utf8proc "MIT and Unicode" utf8proc ${doc}/libutf8proc-dev/copyright)
wolf_notice(xxHash BSD-2-Clause xxhash ${doc}/libxxhash-dev/copyright)
if(NOT APPLE)
  wolf_notice("libstdc++ and libgcc" "GPL-3.0 with the GCC Runtime Library Exception" gcc-runtime
              ${doc}/libstdc++-*[0-9]-dev/copyright)
  wolf_notice("The licence that the exception above adds to" GPL-3.0 gpl-3
              /usr/share/common-licenses/GPL-3)
endif()

if(OPENWOLF_SOURCES)
  wolf_notice(zlib Zlib zlib ${doc}/zlib1g-dev/copyright)
  if(WIN32)
    wolf_notice(MinGW-w64 "ZPL-2.1, MIT and public domain" mingw /usr/share/doc/mingw-w64-common/copyright)
  else()
    wolf_notice(libuv MIT uv ${doc}/libuv1-dev/copyright)
  endif()
endif()

# A library that is added to SystemLibraries.cmake must be added above, unless it stays shared.
get_directory_property(imported IMPORTED_TARGETS)
list(FILTER imported INCLUDE REGEX "^deps::")
list(REMOVE_ITEM imported deps::curl_headers)
foreach(target IN LISTS imported)
  string(REPLACE deps:: "" name ${target})
  if(NOT EXISTS ${notices}/licences/${name}.txt)
    list(APPEND WOLF_MISSING_LICENCES ${name})
  endif()
endforeach()
list(REMOVE_DUPLICATES WOLF_MISSING_LICENCES)

# tree-sitter and every grammar.
get_directory_property(packages DIRECTORY core/modules/index/languages DEFINITION packages)
file(READ core/modules/index/languages/package.json pinned)
string(JSON count LENGTH "${pinned}" dependencies)
foreach(number RANGE 1 ${count})
  math(EXPR index "${number} - 1")
  string(JSON package MEMBER "${pinned}" dependencies ${index})
  file(READ ${packages}/${package}/package.json manifest)
  string(JSON version GET "${manifest}" version)
  string(JSON licence GET "${manifest}" license)
  cmake_path(GET package FILENAME name)
  wolf_notice("${name} ${version}" ${licence} ${name} ${packages}/${package}/LICENSE*)
endforeach()
wolf_notice("Parts of ICU, in tree-sitter" Unicode icu
            ${packages}/tree-sitter/vendor/tree-sitter/lib/src/unicode/LICENSE)

# What the dashboard's page bundles. That module installs the texts itself.
set(vendor lib/openwolf/dashboard/page/vendor)
file(GLOB_RECURSE texts RELATIVE ${PROJECT_BINARY_DIR}/${vendor} ${PROJECT_BINARY_DIR}/${vendor}/*)
set(page_rows "")
foreach(text IN LISTS texts)
  string(REGEX MATCH "^[^/]+" package ${text})
  string(APPEND page_rows "| ${package} | [${text}](../../../${vendor}/${text}) |\n")
endforeach()

configure_file(${CMAKE_CURRENT_LIST_DIR}/NOTICES.md.in ${notices}/NOTICES.md @ONLY)
install(DIRECTORY ${notices}/ DESTINATION share/doc/openwolf)
