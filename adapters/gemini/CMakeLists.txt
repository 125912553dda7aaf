wolf_plugin(adapter gemini LIBRARIES wolf_text wolf_platform wolf_shell DATA samples)
