file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
wolf_library(engine SOURCES ${sources} LIBRARIES wolf_dialogue wolf_formats wolf_git wolf_ignore
             wolf_platform wolf_shell wolf_text)
target_link_libraries(wolf_engine PRIVATE
  Boost::headers deps::toml Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(wolf_engine PRIVATE BOOST_DLL_USE_STD_FS BOOST_ALL_NO_LIB)
set_source_files_properties(host/version.cpp PROPERTIES
  COMPILE_DEFINITIONS WOLF_VERSION="${PROJECT_VERSION}")
set_source_files_properties(json/boost_json.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(wolf_engine PRIVATE ${sqlite_PC_INCLUDE_DIRS})

add_library(host_sqlite MODULE store/sqlite/exports.cpp)
target_include_directories(host_sqlite PRIVATE ${PROJECT_SOURCE_DIR}/core)
target_link_libraries(host_sqlite PRIVATE deps::sqlite)
set_target_properties(host_sqlite PROPERTIES OUTPUT_NAME sqlite PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib/openwolf>)
openwolf_link_for_fast_start(host_sqlite)
add_dependencies(wolf_engine host_sqlite)
install(TARGETS host_sqlite LIBRARY DESTINATION lib/openwolf)
