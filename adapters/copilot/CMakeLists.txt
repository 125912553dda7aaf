wolf_plugin(adapter copilot LIBRARIES wolf_agent wolf_patch wolf_text wolf_platform wolf_transcript wolf_overhead
            DATA samples)
