wolf_add_subdirectories(lib)
wolf_add_subdirectories(modules)

file(GLOB engine_sources CONFIGURE_DEPENDS */*.cpp)
wolf_library(engine SOURCES ${engine_sources} LIBRARIES wolf_text wolf_platform wolf_shell wolf_git
             wolf_ignore wolf_formats)
target_link_libraries(wolf_engine PRIVATE
  Boost::headers deps::toml deps::sqlite deps::re2 Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(wolf_engine PRIVATE BOOST_DLL_USE_STD_FS BOOST_ALL_NO_LIB)
