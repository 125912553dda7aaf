wolf_plugin(module learn LIBRARIES wolf_formats wolf_platform wolf_text)
