wolf_plugin(module ledger LIBRARIES wolf_text wolf_platform)
