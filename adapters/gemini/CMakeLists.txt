wolf_plugin(adapter gemini LIBRARIES wolf_agent wolf_json wolf_text wolf_platform wolf_transcript wolf_overhead wolf_shell DATA samples)
