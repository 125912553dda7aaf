wolf_plugin(adapter opencode LIBRARIES wolf_patch wolf_text wolf_platform DATA samples openwolf.js)
