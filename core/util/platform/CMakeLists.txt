# The code here serves every system, through system.hpp. The rest has a half in posix/ or windows/.
if(WIN32)
  set(half windows)
  set(system_libraries advapi32 bcrypt ws2_32)
else()
  set(half posix)
  set(system_libraries ${CMAKE_DL_LIBS})
endif()
# On POSIX these load libuv, so no plugin that hears events links them.
set(jobs ${half}/folder_watch.cpp ${half}/jobs.cpp ${half}/supervised.cpp)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp ${half}/*.cpp)
list(REMOVE_ITEM sources ${jobs} ${half}/dialogue.cpp ${half}/digests.cpp ${half}/web.cpp)
wolf_library(platform SOURCES ${sources} LIBRARIES wolf_text ${system_libraries})
target_link_libraries(wolf_platform PRIVATE Boost::headers)
wolf_library(jobs SOURCES ${jobs} LIBRARIES wolf_platform)
# Only the host starts scripts.
wolf_library(dialogue SOURCES ${half}/dialogue.cpp LIBRARIES wolf_platform)
wolf_library(digests SOURCES ${half}/digests.cpp LIBRARIES wolf_platform)
wolf_library(web SOURCES ${half}/web.cpp LIBRARIES wolf_platform)

if(WIN32)
  # Each would bring a system library into every plugin, since a DLL's imports are never dropped.
  set_source_files_properties(windows/addresses.cpp windows/browser.cpp windows/random.cpp
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(wolf_web PRIVATE winhttp)
else()
  target_link_libraries(wolf_digests PRIVATE deps::md)
  target_link_libraries(wolf_jobs PRIVATE deps::uv)
  target_link_libraries(wolf_web PRIVATE deps::curl_headers)
endif()
