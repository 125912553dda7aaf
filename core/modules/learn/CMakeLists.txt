wolf_plugin(module learn LIBRARIES wolf_knowledge wolf_platform wolf_text)
