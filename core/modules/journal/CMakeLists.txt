wolf_plugin(module journal LIBRARIES wolf_text wolf_platform)
