wolf_plugin(module privacy LIBRARIES wolf_git wolf_markdown wolf_shell wolf_text wolf_platform)
