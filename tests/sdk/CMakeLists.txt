foreach(project generated-guard long-output copilot module adapter)
  add_test(NAME "sdk: ${project} builds outside the tree and passes its test"
           COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/build-outside.sh ${PROJECT_BINARY_DIR} ${project})
  list(APPEND tests "sdk: ${project} builds outside the tree and passes its test")
endforeach()

foreach(language python js)
  add_test(NAME "sdk: a new module in ${language} passes its test and installs"
           COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/script-outside.sh ${PROJECT_BINARY_DIR} ${language})
  list(APPEND tests "sdk: a new module in ${language} passes its test and installs")
endforeach()

add_test(NAME "sdk: each ABI header compiles alone as C99 and as C++"
         COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/compile-headers.sh ${PROJECT_SOURCE_DIR}/sdk/include
                 ${CMAKE_C_COMPILER} ${CMAKE_CXX_COMPILER})
list(APPEND tests "sdk: each ABI header compiles alone as C99 and as C++")

cmake_path(GET CMAKE_COMMAND PARENT_PATH cmake_folder)
set_tests_properties(${tests} PROPERTIES LABELS sdk
                     ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${cmake_folder})
