add_executable(bare_parse EXCLUDE_FROM_ALL index/bare_parse.c)
target_link_libraries(bare_parse PRIVATE tree_sitter ${CMAKE_DL_LIBS})
