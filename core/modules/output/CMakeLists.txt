wolf_plugin(module output LIBRARIES wolf_shell wolf_text wolf_platform)
