wolf_library(agent LIBRARIES wolf_markdown wolf_text wolf_platform)
