wolf_plugin(adapter qwen LIBRARIES wolf_agent wolf_shell wolf_text wolf_platform wolf_transcript wolf_overhead
            DATA samples)
