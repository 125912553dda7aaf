wolf_plugin(module doctor LIBRARIES wolf_ignore wolf_formats wolf_platform wolf_text)
