wolf_plugin(module team LIBRARIES wolf_http wolf_knowledge wolf_platform wolf_text)
