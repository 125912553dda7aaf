wolf_plugin(module lint LIBRARIES wolf_formats wolf_platform wolf_text)
