wolf_plugin(module bugs LIBRARIES wolf_formats wolf_platform wolf_text)
