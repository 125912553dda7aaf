# The builds behind `scripts/test --asan`, `--tsan` and `--fuzz`. docs/testing.md describes them.
set(OPENWOLF_SANITIZE "" CACHE STRING "Clang's sanitizers to build with, such as address,undefined")
option(OPENWOLF_FUZZ "Link the fuzz targets with libFuzzer" OFF)

# Under ThreadSanitizer, drops from a list of paths the plugins and tests that start no thread.
function(wolf_narrow_to_threads variable)
  if(OPENWOLF_SANITIZE STREQUAL thread)
    set(folders "util|common|syntax|languages|anatomy|symbols|privacy|backups|claude")
    set(tests "syntax|anatomy_scan|find")
    list(FILTER ${variable} INCLUDE REGEX "/(${folders})/([^/]+/)?CMakeLists.txt$|/(${tests})_test.cpp$")
    return(PROPAGATE ${variable})
  endif()
endfunction()

if(NOT OPENWOLF_SANITIZE)
  return()
endif()
if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
  message(FATAL_ERROR "OPENWOLF_SANITIZE needs clang++. Run scripts/test --asan, or set CC and CXX.")
endif()

set(WOLF_SANITIZER_FLAGS -fsanitize=${OPENWOLF_SANITIZE} -fno-sanitize-recover=all
                         -fno-omit-frame-pointer -gline-tables-only)
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -D_GLIBCXX_ASSERTIONS")
add_compile_options(${WOLF_SANITIZER_FLAGS})
add_link_options($<$<LINK_LANGUAGE:CXX>:-fsanitize=${OPENWOLF_SANITIZE}>)
if(OPENWOLF_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
# Programs and libraries can share a precompiled header only if they are compiled alike.
set(CMAKE_CXX_COMPILE_OPTIONS_PIE ${CMAKE_CXX_COMPILE_OPTIONS_PIC})

# Parsing the standard headers is a third of the time to compile a file of ours.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(standard_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
target_precompile_headers(standard_headers PRIVATE <algorithm> <array> <functional> <map> <memory>
  <optional> <ranges> <set> <span> <string> <unordered_map> <unordered_set> <variant> <vector>)

function(wolf_share_standard_headers folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(NOT type MATCHES "UTILITY|INTERFACE")
      target_precompile_headers(${target} REUSE_FROM standard_headers)
    endif()
  endforeach()
  get_directory_property(folders DIRECTORY ${folder} SUBDIRECTORIES)
  list(FILTER folders EXCLUDE REGEX /languages$)
  foreach(inner IN LISTS folders)
    wolf_share_standard_headers(${inner})
  endforeach()
endfunction()

function(wolf_log_reports_of target)
  find_program(WOLF_SYMBOLIZER NAMES llvm-symbolizer llvm-symbolizer-16 REQUIRED)
  add_library(sanitizer_reports OBJECT tests/sanitizers/reports.cpp)
  target_compile_definitions(sanitizer_reports PRIVATE
    WOLF_REPORTS="${PROJECT_BINARY_DIR}/reports" WOLF_SYMBOLIZER="${WOLF_SYMBOLIZER}")
  target_link_libraries(${target} PRIVATE sanitizer_reports)
  target_link_options(${target} PRIVATE LINKER:--wrap=sigaction,--wrap=setitimer)
endfunction()

# Runs once every target exists.
function(wolf_finish_sanitizing)
  get_directory_property(folders SUBDIRECTORIES)
  list(FILTER folders EXCLUDE REGEX "/(sdk|tests)$")
  foreach(folder IN LISTS folders)
    wolf_share_standard_headers(${folder})
  endforeach()
  wolf_log_reports_of(openwolf)
  # The runtime is where a tree that we freed too early gets read. The grammars stay as they are.
  target_compile_options(tree_sitter PRIVATE ${WOLF_SANITIZER_FLAGS} -fno-sanitize=undefined -O1)
  foreach(suite unit_tests e2e_tests)
    if(TARGET ${suite})
      target_precompile_headers(${suite} PRIVATE <support/catch.hpp>)
    endif()
  endforeach()
endfunction()
cmake_language(DEFER CALL wolf_finish_sanitizing)
