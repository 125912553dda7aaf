wolf_library(json LIBRARIES wolf_text)
