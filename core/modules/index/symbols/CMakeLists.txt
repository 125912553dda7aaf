wolf_plugin(module symbols LIBRARIES wolf_formats wolf_git wolf_references wolf_syntax wolf_text wolf_platform Threads::Threads)
add_dependencies(symbols grammars)
