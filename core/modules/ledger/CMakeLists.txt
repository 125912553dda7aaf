wolf_plugin(module ledger LIBRARIES wolf_knowledge wolf_text wolf_platform)
