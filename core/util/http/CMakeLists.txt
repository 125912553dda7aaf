wolf_library(http LIBRARIES wolf_text wolf_platform wolf_web)
