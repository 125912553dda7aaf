wolf_plugin(adapter claude LIBRARIES wolf_agent wolf_shell wolf_text wolf_platform wolf_transcript wolf_overhead wolf_ignore wolf_git
            DATA samples mod.js)
