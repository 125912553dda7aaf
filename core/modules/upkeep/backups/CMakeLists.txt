wolf_plugin(module backups LIBRARIES wolf_formats wolf_platform wolf_text)
