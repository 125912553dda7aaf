# What later versions must still work with. docs/reliability.md says what may change here.

# The plugins see only the kept headers. tests/e2e/frozen_abi_test.cpp runs them.
foreach(name old-module old-agent privacy)
  add_library(frozen_${name} MODULE abi-1/${name}/plugin.c)
  target_include_directories(frozen_${name} PRIVATE abi-1/include)
  set_target_properties(frozen_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name})
  configure_file(abi-1/${name}/plugin.toml ${name}/plugin.toml COPYONLY)
endforeach()
if(WIN32)
  return()
endif()

add_test(NAME "frozen: today's headers keep the layout and constants of ABI 1"
         COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/compare-abi.sh ${CMAKE_CURRENT_SOURCE_DIR}/abi-1
                 ${PROJECT_SOURCE_DIR}/sdk/include ${CMAKE_C_COMPILER})
foreach(example generated-guard copilot)
  add_test(NAME "frozen: ${example} of SDK 1 builds unchanged and passes its test"
           COMMAND sh ${PROJECT_SOURCE_DIR}/tests/sdk/build-outside.sh ${PROJECT_BINARY_DIR}
                   ${CMAKE_CURRENT_SOURCE_DIR}/sdk-1/${example})
endforeach()

get_property(tests DIRECTORY PROPERTY TESTS)
cmake_path(GET CMAKE_COMMAND PARENT_PATH cmake_folder)
set_tests_properties(${tests} PROPERTIES LABELS frozen
                     ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${cmake_folder})
