wolf_library(platform LIBRARIES wolf_text)
