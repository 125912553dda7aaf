wolf_plugin(module anatomy LIBRARIES wolf_formats wolf_ignore wolf_text wolf_platform Threads::Threads)
