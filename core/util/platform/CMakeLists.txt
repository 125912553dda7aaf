find_package(Iconv REQUIRED)
# These load libuv, so no plugin that hears events links them.
set(with_libuv folder_watch.cpp jobs.cpp supervised.cpp)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(REMOVE_ITEM sources ${with_libuv} dialogue.cpp)
wolf_library(platform SOURCES ${sources} LIBRARIES wolf_text Iconv::Iconv ${CMAKE_DL_LIBS})
wolf_library(jobs SOURCES ${with_libuv} LIBRARIES wolf_platform)
target_link_libraries(wolf_jobs PRIVATE deps::uv)
# Only the host starts scripts.
wolf_library(dialogue SOURCES dialogue.cpp LIBRARIES wolf_platform)
