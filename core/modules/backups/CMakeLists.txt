wolf_plugin(module backups LIBRARIES wolf_platform wolf_text)
