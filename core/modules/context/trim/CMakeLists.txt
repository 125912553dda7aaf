wolf_plugin(module trim LIBRARIES wolf_platform wolf_text)
