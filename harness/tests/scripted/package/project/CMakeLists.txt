# A project with settings that must not harm its subjects. CALL holds the arguments to try.
cmake_minimum_required(VERSION 3.16)
project(demanding LANGUAGES NONE)
enable_testing()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_DEBUG_POSTFIX d)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wpedantic;-Werror;-fsanitize=address>")

find_package(primcheck REQUIRED)

add_library(settings INTERFACE)
target_include_directories(settings INTERFACE "more headers")
target_compile_definitions(settings INTERFACE FROM_LIBRARY=1)

function(add_checks)
  primcheck_add_subject(${CALL})
endfunction()
add_checks()
