cmake_minimum_required(VERSION 3.24)
project(sums C CXX Fortran)
add_executable(c sum.c main.c)
target_precompile_headers(c PRIVATE <stdio.h>)
add_executable(cxx both.cpp)
add_executable(fortran sums.f90 main.f90)
# Before version 3.28, CMake gives flang no level of its own.
target_compile_options(fortran PRIVATE -O3)
