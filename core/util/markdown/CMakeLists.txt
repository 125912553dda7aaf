wolf_library(markdown LIBRARIES wolf_text)
