add_executable(bare_parse EXCLUDE_FROM_ALL index/bare_parse.c)
target_link_libraries(bare_parse PRIVATE tree_sitter ${CMAKE_DL_LIBS})

add_executable(masked_lines EXCLUDE_FROM_ALL masks/masked_lines.cpp)
target_link_libraries(masked_lines PRIVATE wolf_privacy)

add_test(NAME "bench: the replay prices a made-up conversation"
         COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/replay/replay_test.py $<TARGET_FILE:openwolf>)
