# cmake -DSOURCES=FIRST,...,ENTRY -DOUTPUT=FILE -P join.cmake
# Joins JavaScript modules into the one file that OpenCode gets. Users commit and review that file, so
# it keeps its comments, which a bundler would drop. An import takes one line, and the same module of
# Node's is imported in the same words everywhere.
string(REPLACE "," ";" sources "${SOURCES}")
list(POP_BACK sources entry)
file(READ ${entry} ending)
string(REGEX MATCH "^(//[^\n]*\n)+" heading "${ending}")
string(REPLACE "${heading}" "" ending "${ending}")
set(body "")
foreach(source IN LISTS sources)
  file(READ ${source} text)
  string(APPEND body "\n${text}")
endforeach()
string(APPEND body "${ending}")

string(REGEX MATCHALL "import [^\n]* from \"node:[a-z_]+\"" imports "${body}")
list(REMOVE_DUPLICATES imports)
list(JOIN imports ";\n" imports)
string(REGEX REPLACE "\n(/\\*\\* @)?import [^\n]* from \"[^\n]*" "" body "${body}")
string(REGEX REPLACE "\nexport (async|class|const|function) " "\n\\1 " body "${body}")
file(WRITE ${OUTPUT} "${heading}${imports};\n${body}")
