add_library(openwolf_sdk INTERFACE)
add_library(openwolf::sdk ALIAS openwolf_sdk)
target_include_directories(openwolf_sdk INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)

include(cmake/OpenwolfPlugin.cmake)
