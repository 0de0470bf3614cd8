# CALL holds the arguments to try.
cmake_minimum_required(VERSION 3.25)
project(routes LANGUAGES NONE)
enable_testing()
find_package(primcheck REQUIRED)
primcheck_add_subject(NAME routes/gather BACKENDS sim SOURCES gather.cu index.cu subject.c
  ARGUMENTS --case gather:n=100 ${CALL})
