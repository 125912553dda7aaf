wolf_library(ignore LIBRARIES wolf_text wolf_platform wolf_git)
