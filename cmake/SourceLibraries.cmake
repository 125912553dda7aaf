# The same targets as SystemLibraries.cmake gives, built for any compiler from the folder
# OPENWOLF_SOURCES, which scripts/lib/targets.sh fills.
set(from ${OPENWOLF_SOURCES})

function(wolf_from_source name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "FILES;FOLDERS;DEFINITIONS")
  file(GLOB files ${ARG_FILES})
  add_library(source_${name} STATIC EXCLUDE_FROM_ALL ${files})
  add_library(deps::${name} ALIAS source_${name})
  target_include_directories(source_${name} SYSTEM PUBLIC ${ARG_FOLDERS})
  target_compile_definitions(source_${name} PRIVATE ${ARG_DEFINITIONS})
  target_compile_options(source_${name} PRIVATE -w -Wno-error)
  target_link_libraries(source_${name} PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
endfunction()

foreach(target Boost::headers CLI11::CLI11 fmt::fmt deps::toml deps::curl_headers Catch2::Catch2)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${from}/headers)
endforeach()

wolf_from_source(sqlite FILES ${from}/sqlite3/sqlite3.c FOLDERS ${from}/sqlite3
  DEFINITIONS SQLITE_ENABLE_FTS3 SQLITE_ENABLE_FTS3_PARENTHESIS SQLITE_ENABLE_FTS5 SQLITE_SECURE_DELETE
              SQLITE_ENABLE_MATH_FUNCTIONS SQLITE_OMIT_LOAD_EXTENSION SQLITE_USE_URI HAVE_USLEEP
              $<$<PLATFORM_ID:Linux>:HAVE_FDATASYNC>)
set(sqlite_PC_INCLUDE_DIRS ${from}/sqlite3)
wolf_from_source(re2 FILES ${from}/re2/re2/*.cc ${from}/re2/util/rune.cc ${from}/re2/util/strutil.cc
  FOLDERS ${from}/re2)
wolf_from_source(xxhash FILES ${from}/xxhash/xxhash.c FOLDERS ${from}/xxhash)
wolf_from_source(utf8proc FILES ${from}/utf8proc/utf8proc.c FOLDERS ${from}/utf8proc)
target_compile_definitions(source_utf8proc PUBLIC UTF8PROC_STATIC)
wolf_from_source(stemmer FOLDERS ${from}/snowball/include
  FILES ${from}/snowball/src_c/stem_UTF_8_*.c ${from}/snowball/runtime/*.c
        ${from}/snowball/libstemmer/libstemmer_utf8.c)
wolf_from_source(zlib FILES ${from}/zlib/*.c FOLDERS ${from}/zlib DEFINITIONS HAVE_UNISTD_H)
wolf_from_source(minizip FILES ${from}/zlib/contrib/minizip/zip.c ${from}/zlib/contrib/minizip/ioapi.c
  FOLDERS ${from}/zlib/contrib/minizip)
target_link_libraries(source_minizip PUBLIC deps::zlib)

if(NOT WIN32)
  target_link_libraries(source_sqlite PUBLIC m)
  file(CONFIGURE OUTPUT md/config.h CONTENT "#define _GNU_SOURCE 1\n#define HAVE_UNISTD_H 1\n")
  wolf_from_source(md FILES ${from}/libmd/src/sha[12].c ${from}/libmd/src/sha1hl.c
                            ${from}/libmd/src/sha256hl.c FOLDERS ${from}/libmd/include)
  target_include_directories(source_md PRIVATE ${PROJECT_BINARY_DIR}/md)
  add_subdirectory(${from}/libuv1 libuv EXCLUDE_FROM_ALL)
  target_compile_options(uv_a PRIVATE -w -Wno-error)
  add_library(deps::uv ALIAS uv_a)
endif()
