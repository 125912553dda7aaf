wolf_plugin(adapter claude LIBRARIES wolf_text wolf_platform wolf_transcript DATA samples)
