wolf_library(patch LIBRARIES wolf_text)
