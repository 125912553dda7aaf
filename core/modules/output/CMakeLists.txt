wolf_plugin(module output LIBRARIES wolf_formats wolf_shell wolf_text wolf_platform)
