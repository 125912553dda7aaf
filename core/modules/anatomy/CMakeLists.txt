wolf_plugin(module anatomy LIBRARIES wolf_knowledge wolf_ignore wolf_text wolf_platform Threads::Threads)
