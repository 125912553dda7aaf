file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(openwolf ${sources})
target_link_libraries(openwolf PRIVATE wolf_engine CLI11::CLI11)
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS WOLF_VERSION="${PROJECT_VERSION}")
set_target_properties(openwolf PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
openwolf_link_for_fast_start(openwolf)

install(TARGETS openwolf RUNTIME DESTINATION bin)
