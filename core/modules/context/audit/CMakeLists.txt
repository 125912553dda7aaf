wolf_plugin(module audit LIBRARIES wolf_text wolf_platform)
