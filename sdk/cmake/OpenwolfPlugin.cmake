# openwolf_add_module(NAME SOURCES ... [LIBRARIES ...] [DATA ...] [MANIFEST FILE]
#                     [OUTPUT_DIRECTORY DIR])
# openwolf_add_adapter(...), with the same arguments
#
# Builds the target NAME into a plugin folder (by default NAME, in the current build folder) that
# holds NAME.so (NAME.dll on Windows), plugin.toml and the DATA files and folders, and installs that
# folder under lib/openwolf/. Where CMake reserves NAME, as it does "test", the target is NAME_plugin.

# Link settings for code that is loaded at every tool call. The shared libstdc++ alone takes about
# as long to load as the rest of a hook.
function(openwolf_link_for_fast_start target)
  if(OPENWOLF_SANITIZE)
    # The program must export the sanitizer's runtime, which plugins leave undefined.
    target_link_options(${target} PRIVATE
      "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,MODULE_LIBRARY>:LINKER:--exclude-libs=ALL>")
  elseif(APPLE)
    target_link_options(${target} PRIVATE LINKER:-dead_strip)
  elseif(MINGW)
    target_link_options(${target} PRIVATE -static LINKER:--gc-sections)
  elseif(UNIX)
    target_link_options(${target} PRIVATE
      $<$<LINK_LANGUAGE:CXX>:-static-libstdc++> -static-libgcc
      LINKER:--gc-sections,--as-needed,-O1,--exclude-libs,ALL,-z,noseparate-code
      LINKER:--sort-section=name) # Puts related code on the same pages.
  endif()
endfunction()

function(_openwolf_target_of name result)
  if(name MATCHES "^(all|clean|help|install|package|preinstall|test|(edit|rebuild)_cache)$")
    string(APPEND name _plugin)
  endif()
  set(${result} ${name} PARENT_SCOPE)
endfunction()

function(_openwolf_add_data name item output)
  get_filename_component(item ${item} ABSOLUTE)
  get_filename_component(parent ${item} DIRECTORY)
  set(files ${item})
  if(IS_DIRECTORY ${item})
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${item}/*)
  endif()
  foreach(file IN LISTS files)
    file(RELATIVE_PATH relative ${parent} ${file})
    get_filename_component(folder lib/openwolf/${name}/${relative} DIRECTORY)
    configure_file(${file} ${output}/${relative} COPYONLY)
    install(FILES ${file} DESTINATION ${folder})
  endforeach()
endfunction()

function(_openwolf_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "MANIFEST;OUTPUT_DIRECTORY" "SOURCES;LIBRARIES;DATA")
  if(NOT ARG_MANIFEST)
    set(ARG_MANIFEST plugin.toml)
  endif()
  if(NOT ARG_OUTPUT_DIRECTORY)
    set(ARG_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name})
  endif()

  _openwolf_target_of(${name} target)
  add_library(${target} MODULE ${ARG_SOURCES})
  target_link_libraries(${target} PRIVATE openwolf::sdk ${ARG_LIBRARIES})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY $<1:${ARG_OUTPUT_DIRECTORY}>
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(ARG_SOURCES MATCHES "\\.(cpp|cc|cxx)(;|$)")
    target_compile_features(${target} PRIVATE cxx_std_20)
  endif()
  openwolf_link_for_fast_start(${target})
  if(UNIX AND NOT APPLE AND NOT OPENWOLF_SANITIZE)
    target_link_options(${target} PRIVATE
      LINKER:--no-undefined,--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map)
  endif()

  configure_file(${ARG_MANIFEST} ${ARG_OUTPUT_DIRECTORY}/plugin.toml COPYONLY)
  install(TARGETS ${target} LIBRARY DESTINATION lib/openwolf/${name})
  install(FILES ${ARG_OUTPUT_DIRECTORY}/plugin.toml DESTINATION lib/openwolf/${name})
  foreach(item IN LISTS ARG_DATA)
    _openwolf_add_data(${name} ${item} ${ARG_OUTPUT_DIRECTORY})
  endforeach()
endfunction()

function(openwolf_add_module name)
  _openwolf_add_plugin(${name} ${ARGN})
endfunction()

function(openwolf_add_adapter name)
  _openwolf_add_plugin(${name} ${ARGN})
endfunction()
