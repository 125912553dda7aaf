wolf_plugin(module journal LIBRARIES wolf_knowledge wolf_text wolf_platform)
