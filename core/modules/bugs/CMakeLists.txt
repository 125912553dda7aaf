wolf_plugin(module bugs LIBRARIES wolf_knowledge wolf_platform wolf_text)
