wolf_plugin(module recall LIBRARIES wolf_knowledge wolf_text wolf_platform)
