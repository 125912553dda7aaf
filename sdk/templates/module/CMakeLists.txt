cmake_minimum_required(VERSION 3.20)
project(@NAME@ LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# The SDK is installed beside the program: the one on PATH, the one that hooks run, or else the one
# that wrote this file.
find_program(OPENWOLF_ON_PATH openwolf)
foreach(program "${OPENWOLF_ON_PATH}" "$ENV{HOME}/.openwolf/bin/openwolf")
  if(EXISTS "${program}")
    file(REAL_PATH "${program}" program)
    get_filename_component(prefix "${program}/../.." ABSOLUTE)
    list(APPEND prefixes "${prefix}")
  endif()
endforeach()
find_package(openwolf 0.1 REQUIRED HINTS ${prefixes} PATHS [==[@PREFIX@]==])

openwolf_add_module(@NAME@ SOURCES module.cpp)

enable_testing()
openwolf_add_test(@NAME@ test.sh)
