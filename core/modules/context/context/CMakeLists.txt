wolf_plugin(module context LIBRARIES wolf_platform wolf_text)
