wolf_plugin(module handoff LIBRARIES wolf_formats wolf_git wolf_platform wolf_shell wolf_text)
