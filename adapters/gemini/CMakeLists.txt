wolf_plugin(adapter gemini LIBRARIES wolf_text wolf_platform wolf_transcript wolf_shell DATA samples)
