wolf_plugin(module digest LIBRARIES wolf_text wolf_platform)
