wolf_library(text LIBRARIES deps::xxhash)
# Only the headers: format.cpp compiles fmt once, so that nothing links its shared library.
target_include_directories(wolf_text SYSTEM PUBLIC
  $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
if(WIN32)
  target_compile_options(wolf_text PRIVATE -include ${PROJECT_SOURCE_DIR}/core/util/platform/windows/memmem.hpp)
endif()
# Each of these sets a library up with macros before it includes it.
set_source_files_properties(format.cpp hash.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
