cmake_minimum_required(VERSION 3.25)
project(openwolf VERSION 0.2.0 LANGUAGES C CXX DESCRIPTION "A second brain for coding agents")

option(OPENWOLF_TESTS "Build the tests" OFF)
option(OPENWOLF_WERROR "Treat warnings as errors" OFF)
option(OPENWOLF_UNITY "Compile the files of a library together, which is quicker from cold" ON)

include(cmake/BuildSettings.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Npm.cmake)
include(cmake/Sanitizers.cmake)
include(cmake/Targets.cmake)

add_subdirectory(sdk)
add_subdirectory(core)
wolf_add_subdirectories(adapters/common adapters)
add_subdirectory(cli)
add_subdirectory(packaging)
include(cmake/Packaging.cmake)

if(OPENWOLF_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
