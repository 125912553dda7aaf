wolf_plugin(module daemon LIBRARIES wolf_ignore wolf_jobs wolf_platform wolf_text)
