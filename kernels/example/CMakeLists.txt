cmake_minimum_required(VERSION 3.25)
project(acme LANGUAGES CXX)
enable_testing()

set(PRIMCHECK_GIT_URL "" CACHE STRING "Build primcheck from this repository, in place of an installed one")
if(PRIMCHECK_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(primcheck GIT_REPOSITORY "${PRIMCHECK_GIT_URL}" GIT_TAG HEAD) # or a commit, to pin it
  FetchContent_MakeAvailable(primcheck)
else()
  find_package(primcheck 0.1 REQUIRED)
endif()

primcheck_add_subject(NAME acme/scan SOURCES scan.cu subject.cu)
