wolf_plugin(module activity LIBRARIES wolf_text wolf_platform wolf_shell)
