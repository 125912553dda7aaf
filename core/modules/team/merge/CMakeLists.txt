wolf_plugin(module merge LIBRARIES wolf_formats wolf_platform wolf_text)
