find_program(NODE_PROGRAM node REQUIRED)
add_test(NAME "shape: the lint catches what breaks the architecture"
         COMMAND ${NODE_PROGRAM} --test ${CMAKE_CURRENT_SOURCE_DIR}/shape.test.mjs
                 ${CMAKE_CURRENT_SOURCE_DIR}/links.test.mjs)
