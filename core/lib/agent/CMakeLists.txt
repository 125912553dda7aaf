wolf_library(agent LIBRARIES wolf_platform)
