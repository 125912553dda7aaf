file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
wolf_library(engine SOURCES ${sources} LIBRARIES wolf_formats wolf_git wolf_ignore wolf_platform wolf_shell
             wolf_text)
target_link_libraries(wolf_engine PRIVATE
  Boost::headers deps::toml deps::sqlite deps::re2 Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(wolf_engine PRIVATE BOOST_DLL_USE_STD_FS BOOST_ALL_NO_LIB)
set_source_files_properties(host/version.cpp PROPERTIES
  COMPILE_DEFINITIONS WOLF_VERSION="${PROJECT_VERSION}")
set_source_files_properties(json/boost_json.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
