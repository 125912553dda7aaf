# Each is a plugin folder under tests/plugins/ of the build, for OPENWOLF_PLUGIN_PATH.
function(test_plugin name phase source)
  add_library(test_${name} MODULE ${source})
  target_link_libraries(test_${name} PRIVATE openwolf::sdk)
  set_target_properties(test_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name})
  configure_file(plugin.toml.in ${name}/plugin.toml @ONLY)
endfunction()

test_plugin(scripted guard scripted.cpp)
test_plugin(wrong-abi guard wrong_abi.c)
