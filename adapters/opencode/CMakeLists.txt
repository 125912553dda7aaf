wolf_plugin(adapter opencode DATA samples
            LIBRARIES wolf_agent wolf_patch wolf_text wolf_platform wolf_transcript wolf_overhead)

add_library(opencode_sqlite MODULE sqlite/query.cpp)
target_link_libraries(opencode_sqlite PRIVATE openwolf::sdk deps::sqlite)
set_target_properties(opencode_sqlite PROPERTIES OUTPUT_NAME sqlite PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib/openwolf/opencode>)
openwolf_link_for_fast_start(opencode_sqlite)
add_dependencies(wolf_opencode opencode_sqlite)
install(TARGETS opencode_sqlite LIBRARY DESTINATION lib/openwolf/opencode)

# OpenCode 2 attaches only a folder for one launch, and looks for index.js in it.
function(opencode_plugin output)
  list(TRANSFORM ARGN REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/plugin/\\0.js")
  list(JOIN ARGN "," sources)
  set(file ${PROJECT_BINARY_DIR}/lib/openwolf/opencode/plugin/${output}.js)
  add_custom_command(OUTPUT ${file} DEPENDS ${ARGN} join.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DSOURCES=${sources} -DOUTPUT=${file}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/join.cmake)
  add_custom_target(opencode_${output}_js DEPENDS ${file})
  add_dependencies(opencode_sqlite opencode_${output}_js)
  install(FILES ${file} DESTINATION lib/openwolf/opencode/plugin)
endfunction()
opencode_plugin(index link version1 settings shapes2 version2 index)
opencode_plugin(limit settings limit)
