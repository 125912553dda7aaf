# openwolf_add_test(NAME SCRIPT)
#
# Adds a CTest test that runs the shell script SCRIPT against the plugin NAME. The script starts in
# a scratch project that has a .wolf/, with the plugin installed in a scratch HOME, openwolf on
# PATH, the plugin's folder in PLUGIN, and no other variable. Its first failing command fails it.
function(openwolf_add_test name script)
  _openwolf_target_of(${name} target)
  get_filename_component(stem ${script} NAME_WE)
  get_filename_component(script ${script} ABSOLUTE)
  add_test(NAME ${name}.${stem}
           COMMAND sh ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run-test.sh
                   $<TARGET_FILE:openwolf::openwolf> $<TARGET_FILE_DIR:${target}> ${script})
endfunction()
