wolf_plugin(adapter codex LIBRARIES wolf_agent wolf_text wolf_platform wolf_transcript wolf_overhead wolf_patch wolf_shell wolf_git deps::md DATA samples)
