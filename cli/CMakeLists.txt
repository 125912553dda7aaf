file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(host_commands MODULE ${sources})
target_link_libraries(host_commands PRIVATE wolf_setup CLI11::CLI11)
set_target_properties(host_commands PROPERTIES OUTPUT_NAME commands PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib/openwolf>)
wolf_compile_together(host_commands)
openwolf_link_for_fast_start(host_commands)
install(TARGETS host_commands LIBRARY DESTINATION lib/openwolf)

file(GLOB sources CONFIGURE_DEPENDS program/*.cpp)
add_executable(openwolf ${sources} layout.cpp)
target_link_libraries(openwolf PRIVATE wolf_setup deps::re2)
add_dependencies(openwolf host_commands)
wolf_add_manifest(openwolf)
set_target_properties(openwolf PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
wolf_compile_together(openwolf)
openwolf_link_for_fast_start(openwolf)
# The loader then reads 3 KB of relocations, not 140.
include(CheckLinkerFlag)
check_linker_flag(C LINKER:--fatal-warnings,-z,pack-relative-relocs LINKER_PACKS_RELOCATIONS)
# That needs glibc 2.36, which the archives must do without.
if(LINKER_PACKS_RELOCATIONS AND NOT OPENWOLF_TARGET)
  target_link_options(openwolf PRIVATE LINKER:-z,pack-relative-relocs)
endif()

install(TARGETS openwolf RUNTIME DESTINATION bin)

# The program writes these when it is installed, so that they hold every plugin's commands. Windows
# has no use for them.
if(WIN32)
  return()
endif()
function(wolf_install_output folder name command)
  set(file ${CMAKE_CURRENT_BINARY_DIR}/generated/${name})
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/generated)
  install(CODE "execute_process(
    COMMAND \"${CMAKE_COMMAND}\" -E env --unset=HOME --unset=OPENWOLF_PLUGIN_PATH
            --unset=OPENWOLF_PROJECT_DIR ${CMAKE_CROSSCOMPILING_EMULATOR} \"$<TARGET_FILE:openwolf>\" ${command}
    WORKING_DIRECTORY / OUTPUT_FILE \"${file}\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION ${folder})
endfunction()

wolf_install_output(share/bash-completion/completions openwolf "completions bash")
wolf_install_output(share/zsh/site-functions _openwolf "completions zsh")
wolf_install_output(share/fish/vendor_completions.d openwolf.fish "completions fish")
wolf_install_output(share/man/man1 openwolf.1 man)
