wolf_library(overhead LIBRARIES wolf_text wolf_platform)
