wolf_library(agent LIBRARIES wolf_text wolf_platform)
