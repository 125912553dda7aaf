# Each file in targets/ is a program, fuzz_NAME. With OPENWOLF_FUZZ libFuzzer drives it; otherwise
# it is a test that replays seeds/NAME.
add_library(fuzz_parsers INTERFACE)
target_include_directories(fuzz_parsers INTERFACE ..)
target_link_libraries(fuzz_parsers INTERFACE wolf_setup wolf_patch wolf_ignore wolf_privacy
  wolf_cerebrum wolf_daemon wolf_claude wolf_codex wolf_gemini wolf_copilot wolf_qwen wolf_symbols)

foreach(driver libfuzzer replay)
  add_library(fuzz_driver_${driver} OBJECT driver/${driver}.cpp)
  target_link_libraries(fuzz_driver_${driver} PUBLIC fuzz_parsers)
endforeach()

file(GLOB targets CONFIGURE_DEPENDS targets/*.cpp)
foreach(source IN LISTS targets)
  cmake_path(GET source STEM name)
  add_executable(fuzz_${name} ${source})
  if(OPENWOLF_FUZZ)
    target_compile_options(fuzz_${name} PRIVATE -O1)
    target_link_libraries(fuzz_${name} PRIVATE fuzz_driver_libfuzzer -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz_${name} PRIVATE fuzz_driver_replay)
    add_test(NAME "fuzz: the seeds of ${name}"
             COMMAND fuzz_${name} ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
    set_tests_properties("fuzz: the seeds of ${name}" PROPERTIES LABELS fuzz)
  endif()
endforeach()
target_link_libraries(fuzz_references PRIVATE test_support)
add_dependencies(fuzz_references grammars)
