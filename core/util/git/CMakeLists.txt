wolf_library(git LIBRARIES wolf_platform wolf_text)
target_link_libraries(wolf_git PRIVATE wolf_digests)
