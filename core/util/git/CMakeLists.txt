wolf_library(git LIBRARIES wolf_platform wolf_text)
