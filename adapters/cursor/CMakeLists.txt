wolf_plugin(adapter cursor LIBRARIES wolf_agent wolf_text wolf_platform wolf_transcript DATA samples)
