wolf_plugin(module journal LIBRARIES wolf_ignore wolf_formats wolf_text wolf_platform)
