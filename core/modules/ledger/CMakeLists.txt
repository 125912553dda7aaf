wolf_plugin(module ledger LIBRARIES wolf_formats wolf_shell wolf_text wolf_platform)
