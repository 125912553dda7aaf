wolf_plugin(module skills LIBRARIES wolf_formats wolf_platform wolf_text DATA shipped)
