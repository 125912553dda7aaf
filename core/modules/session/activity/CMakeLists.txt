wolf_plugin(module activity LIBRARIES wolf_formats wolf_text wolf_platform wolf_shell)
