wolf_plugin(module merge LIBRARIES wolf_knowledge wolf_platform wolf_text)
