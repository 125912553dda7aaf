set(OPENWOLF_SOURCES "" CACHE PATH "A folder of the libraries' sources, to build them in too")

find_package(Threads REQUIRED)
if(OPENWOLF_SOURCES)
  include(${CMAKE_CURRENT_LIST_DIR}/SourceLibraries.cmake)
else()
  include(${CMAKE_CURRENT_LIST_DIR}/SystemLibraries.cmake)
endif()
