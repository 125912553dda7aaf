wolf_plugin(module llm LIBRARIES wolf_http wolf_jobs wolf_platform wolf_text)
