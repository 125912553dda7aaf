# Each folder is one target made of all its .cpp files.

# Adds each folder with a CMakeLists.txt that lies directly in one of the given folders.
function(wolf_add_subdirectories)
  list(TRANSFORM ARGN APPEND /*/CMakeLists.txt)
  file(GLOB lists CONFIGURE_DEPENDS ${ARGN})
  wolf_narrow_to_threads(lists)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# Most of a file's compile time goes to the same headers and templates, so files are compiled up to 32
# at a time. The lint still compiles each alone, and names the private names that would clash.
function(wolf_compile_together target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${OPENWOLF_UNITY} UNITY_BUILD_BATCH_SIZE 32)
endfunction()

function(wolf_add_manifest program)
  if(WIN32)
    target_sources(${program} PRIVATE ${PROJECT_SOURCE_DIR}/core/util/platform/windows/program.rc)
  endif()
endfunction()

# A static library wolf_NAME, which the unit tests link as well.
function(wolf_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
  if(NOT ARG_SOURCES)
    file(GLOB ARG_SOURCES CONFIGURE_DEPENDS *.cpp)
  endif()
  add_library(wolf_${name} STATIC ${ARG_SOURCES})
  wolf_compile_together(wolf_${name})
  target_include_directories(wolf_${name} PUBLIC ${PROJECT_SOURCE_DIR}/core ${PROJECT_SOURCE_DIR})
  target_link_libraries(wolf_${name} PUBLIC openwolf::sdk ${ARG_LIBRARIES})
  set_property(GLOBAL APPEND PROPERTY WOLF_LIBRARIES wolf_${name})
endfunction()

# One of our own plugins; KIND is module or adapter. KIND.cpp holds the entry point, and the other
# sources become the library wolf_NAME.
function(wolf_plugin kind name)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "" "" "LIBRARIES;DATA")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/${kind}.cpp)
  if(sources)
    wolf_library(${name} SOURCES ${sources} LIBRARIES ${ARG_LIBRARIES})
    set(ARG_LIBRARIES wolf_${name})
  endif()
  cmake_language(CALL openwolf_add_${kind} ${name} SOURCES ${kind}.cpp LIBRARIES ${ARG_LIBRARIES}
                 DATA ${ARG_DATA} OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/openwolf/${name})
  set_property(GLOBAL APPEND PROPERTY WOLF_PLUGINS ${name})
endfunction()
