file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
wolf_library(setup SOURCES ${sources} LIBRARIES wolf_engine)
target_link_libraries(wolf_setup PRIVATE Boost::headers)
