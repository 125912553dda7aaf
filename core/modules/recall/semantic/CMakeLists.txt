wolf_plugin(module semantic LIBRARIES wolf_http wolf_platform wolf_text)
