wolf_plugin(module team LIBRARIES wolf_http wolf_formats wolf_platform wolf_text)
