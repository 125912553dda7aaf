# The plugin and the extension are installed beside the program, laid out as in the checkout.
set(shared share/openwolf)
install(DIRECTORY ../.claude-plugin DESTINATION ${shared})
install(DIRECTORY plugin gemini DESTINATION ${shared}/packaging)

# Windows has no sh to start the MCP server.
if(WIN32)
  file(READ windows-server.json server)
  foreach(file plugin/server.json gemini/gemini-extension.json)
    file(READ ${file} content)
    string(JSON content SET "${content}" mcpServers openwolf "${server}")
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/windows/${file} "${content}\n")
    # install() would take the file that it has just laid down for a current one.
    install(CODE "file(REMOVE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${shared}/packaging/${file}\")")
  endforeach()
  install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/windows/ DESTINATION ${shared}/packaging)
endif()
