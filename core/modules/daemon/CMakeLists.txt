wolf_plugin(module daemon LIBRARIES wolf_ignore wolf_platform wolf_text)
