wolf_plugin(module reminders LIBRARIES wolf_platform wolf_text)
