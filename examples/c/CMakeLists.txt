# Builds the example against an installed libhegel. Give its prefix with -DCMAKE_PREFIX_PATH=PREFIX.
cmake_minimum_required(VERSION 3.16)
project(mailbox C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(HEGEL REQUIRED IMPORTED_TARGET hegel)

add_executable(step step.c)
target_link_libraries(step PRIVATE PkgConfig::HEGEL)
