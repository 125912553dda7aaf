wolf_plugin(adapter opencode DATA samples openwolf.js limit.js
            LIBRARIES wolf_agent wolf_patch wolf_text wolf_platform wolf_transcript wolf_overhead)

add_library(opencode_sqlite MODULE sqlite/query.cpp)
target_link_libraries(opencode_sqlite PRIVATE openwolf::sdk deps::sqlite)
set_target_properties(opencode_sqlite PROPERTIES OUTPUT_NAME sqlite PREFIX "" SUFFIX .so
  LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib/openwolf/opencode>)
openwolf_link_for_fast_start(opencode_sqlite)
add_dependencies(wolf_opencode opencode_sqlite)
install(TARGETS opencode_sqlite LIBRARY DESTINATION lib/openwolf/opencode)
