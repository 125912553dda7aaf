wolf_plugin(module recall LIBRARIES wolf_formats wolf_git wolf_text wolf_platform deps::stemmer)
