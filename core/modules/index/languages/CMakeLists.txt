# The tree-sitter runtime (the target tree_sitter) and the grammars (the target grammars), built from
# their makers' C source. docs/index.md explains the descriptions beside this file.
wolf_fetch_packages(languages ${CMAKE_CURRENT_SOURCE_DIR} packages)

# This code is not ours, so our warnings and the lint leave it alone.
set_directory_properties(PROPERTIES COMPILE_OPTIONS -w)
set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
set(CMAKE_C_STANDARD 11)

set(runtime ${packages}/tree-sitter/vendor/tree-sitter/lib)
add_library(tree_sitter STATIC ${runtime}/src/lib.c)
target_include_directories(tree_sitter SYSTEM PUBLIC ${runtime}/include)
target_include_directories(tree_sitter PRIVATE ${runtime}/src)
target_compile_definitions(tree_sitter PRIVATE TREE_SITTER_HIDE_SYMBOLS)
target_compile_options(tree_sitter PRIVATE -O2 -ffunction-sections -fdata-sections)

set(destination lib/openwolf/symbols/languages)
add_custom_target(grammars)

function(wolf_grammar name package)
  set(folder ${packages}/${package}/src)
  file(GLOB sources ${folder}/parser.c ${folder}/scanner.c)
  add_library(grammar_${name} MODULE ${sources})
  target_include_directories(grammar_${name} PRIVATE ${folder})
  # A grammar is mostly tables; optimising harder only slows the build.
  target_compile_options(grammar_${name} PRIVATE -O1 -g0)
  set_target_properties(grammar_${name} PROPERTIES
    OUTPUT_NAME ${name} PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/${destination}>)
  install(TARGETS grammar_${name} LIBRARY DESTINATION ${destination})
  add_dependencies(grammars grammar_${name})
endfunction()

wolf_grammar(c tree-sitter-c)
wolf_grammar(cpp tree-sitter-cpp)
wolf_grammar(csharp tree-sitter-c-sharp)
wolf_grammar(css tree-sitter-css)
wolf_grammar(elixir tree-sitter-elixir)
wolf_grammar(go tree-sitter-go)
wolf_grammar(hcl @tree-sitter-grammars/tree-sitter-hcl)
wolf_grammar(java tree-sitter-java)
wolf_grammar(javascript tree-sitter-javascript)
wolf_grammar(kotlin @tree-sitter-grammars/tree-sitter-kotlin)
wolf_grammar(lua @tree-sitter-grammars/tree-sitter-lua)
wolf_grammar(php tree-sitter-php/php)
wolf_grammar(python tree-sitter-python)
wolf_grammar(ruby tree-sitter-ruby)
wolf_grammar(rust tree-sitter-rust)
wolf_grammar(scala tree-sitter-scala)
wolf_grammar(shell tree-sitter-bash)
wolf_grammar(sql @derekstride/tree-sitter-sql)
wolf_grammar(swift tree-sitter-swift)
wolf_grammar(tsx tree-sitter-typescript/tsx)
wolf_grammar(typescript tree-sitter-typescript/typescript)
wolf_grammar(zig @tree-sitter-grammars/tree-sitter-zig)

file(GLOB descriptions CONFIGURE_DEPENDS *.toml)
file(COPY ${descriptions} DESTINATION ${PROJECT_BINARY_DIR}/${destination})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${descriptions})
install(FILES ${descriptions} DESTINATION ${destination})
