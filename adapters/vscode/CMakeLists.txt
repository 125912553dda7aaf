wolf_plugin(adapter vscode LIBRARIES wolf_agent wolf_patch wolf_text wolf_platform wolf_transcript DATA samples)
