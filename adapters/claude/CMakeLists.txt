wolf_plugin(adapter claude LIBRARIES wolf_shell wolf_text wolf_platform wolf_transcript DATA samples)
