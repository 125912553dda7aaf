# The libraries as the system or vcpkg has them, as the targets deps::NAME.
find_package(Boost 1.81 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)

# Imports a pkg-config package, as its static archive where the system has one: each shared
# library would add a fraction of a millisecond to every hook.
function(wolf_import target package library)
  pkg_check_modules(${target}_PC REQUIRED ${package})
  find_library(${target}_LIBRARY NAMES lib${library}.a ${library}
               HINTS ${${target}_PC_LIBRARY_DIRS} ${${target}_PC_LIBDIR} REQUIRED)
  set(others ${${target}_PC_LIBRARIES})
  list(REMOVE_ITEM others ${library})
  add_library(deps::${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(deps::${target} INTERFACE ${${target}_PC_INCLUDE_DIRS})
  target_link_directories(deps::${target} INTERFACE ${${target}_PC_LIBRARY_DIRS})
  target_link_libraries(deps::${target} INTERFACE ${${target}_LIBRARY} ${others})
endfunction()

wolf_import(sqlite sqlite3 sqlite3)
wolf_import(re2 re2 re2)
wolf_import(xxhash libxxhash xxhash)
wolf_import(utf8proc libutf8proc utf8proc)
wolf_import(minizip minizip minizip)

# Snowball comes without a pkg-config file.
find_path(stemmer_INCLUDE libstemmer.h REQUIRED)
find_library(stemmer_LIBRARY NAMES libstemmer.a stemmer REQUIRED)
add_library(deps::stemmer INTERFACE IMPORTED GLOBAL)
target_include_directories(deps::stemmer INTERFACE ${stemmer_INCLUDE})
target_link_libraries(deps::stemmer INTERFACE ${stemmer_LIBRARY})

# Shared, because their static archives cannot go into a plugin. No hook loads them.
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET GLOBAL zlib)
add_library(deps::zlib ALIAS PkgConfig::zlib)
if(NOT WIN32)
  wolf_import(md libmd md)
  pkg_check_modules(uv REQUIRED IMPORTED_TARGET GLOBAL libuv>=1.41)
  add_library(deps::uv ALIAS PkgConfig::uv)
  # libcurl itself is loaded at first need.
  find_package(CURL 7.80 REQUIRED)
  add_library(deps::curl_headers INTERFACE IMPORTED GLOBAL)
  target_include_directories(deps::curl_headers INTERFACE ${CURL_INCLUDE_DIRS})
endif()

# Debian's target for toml++ links its shared library; the headers alone do the same work.
add_library(deps::toml INTERFACE IMPORTED GLOBAL)
target_include_directories(deps::toml INTERFACE
  $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
