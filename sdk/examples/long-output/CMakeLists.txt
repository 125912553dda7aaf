cmake_minimum_required(VERSION 3.20)
project(long-output LANGUAGES C)

find_package(openwolf 0.1 REQUIRED)
openwolf_add_module(long-output SOURCES module.c)

enable_testing()
openwolf_add_test(long-output test.sh)
