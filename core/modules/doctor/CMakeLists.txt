wolf_plugin(module doctor LIBRARIES wolf_ignore wolf_knowledge wolf_platform wolf_text)
