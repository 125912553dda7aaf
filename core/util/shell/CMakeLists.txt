wolf_library(shell LIBRARIES wolf_text)
