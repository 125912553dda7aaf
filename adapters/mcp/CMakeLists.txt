wolf_plugin(adapter mcp LIBRARIES wolf_text wolf_platform deps::minizip deps::zlib)
