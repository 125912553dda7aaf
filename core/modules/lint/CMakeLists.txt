wolf_plugin(module lint LIBRARIES wolf_knowledge wolf_platform wolf_text)
