wolf_plugin(adapter opencode LIBRARIES wolf_patch wolf_text wolf_platform)

configure_file(openwolf.js ${PROJECT_BINARY_DIR}/lib/openwolf/opencode/openwolf.js COPYONLY)
install(FILES openwolf.js DESTINATION lib/openwolf/opencode)
