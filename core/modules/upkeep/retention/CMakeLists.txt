wolf_plugin(module retention LIBRARIES wolf_ignore wolf_platform wolf_text)
