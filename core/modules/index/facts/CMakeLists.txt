wolf_library(facts LIBRARIES wolf_text)
target_link_libraries(wolf_facts PRIVATE tree_sitter)
