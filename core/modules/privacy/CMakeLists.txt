wolf_plugin(module privacy LIBRARIES wolf_text wolf_platform)
