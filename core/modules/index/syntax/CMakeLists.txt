wolf_library(syntax LIBRARIES wolf_text wolf_platform wolf_markdown wolf_json)
target_link_libraries(wolf_syntax PRIVATE tree_sitter Threads::Threads)
add_dependencies(wolf_syntax grammars)
