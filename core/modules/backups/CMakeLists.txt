wolf_plugin(module backups LIBRARIES wolf_knowledge wolf_platform wolf_text)
