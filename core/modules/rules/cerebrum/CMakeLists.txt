wolf_plugin(module cerebrum LIBRARIES wolf_ignore wolf_formats wolf_git wolf_platform wolf_shell wolf_text)
