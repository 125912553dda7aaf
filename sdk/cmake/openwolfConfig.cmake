# find_package(openwolf) gives:
#   openwolf::sdk         the headers
#   openwolf::openwolf    the program; its path is also in openwolf_EXECUTABLE
#   openwolf_add_module(), openwolf_add_adapter() and openwolf_add_test()
# Every path is taken from this file's own, so an installation can be moved.

get_filename_component(_openwolf_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_openwolf_prefix "${_openwolf_prefix}/../../.." ABSOLUTE)
set(openwolf_EXECUTABLE "${_openwolf_prefix}/bin/openwolf${CMAKE_EXECUTABLE_SUFFIX}")

if(NOT TARGET openwolf::sdk)
  add_library(openwolf::sdk INTERFACE IMPORTED)
  set_target_properties(openwolf::sdk PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${_openwolf_prefix}/include")
  add_executable(openwolf::openwolf IMPORTED)
  set_target_properties(openwolf::openwolf PROPERTIES IMPORTED_LOCATION "${openwolf_EXECUTABLE}")
endif()
unset(_openwolf_prefix)

include("${CMAKE_CURRENT_LIST_DIR}/OpenwolfPlugin.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/OpenwolfTest.cmake")
