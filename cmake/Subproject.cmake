# Inside another project, as under FetchContent. All that this sets ends with our folder.

# Only what that project's subjects need is built, and nothing is installed with it.
set(on_demand EXCLUDE_FROM_ALL)

# Its settings are for its own code. sim is of no use without optimisation, whatever its build type.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:C>:-O2>" COMPILE_DEFINITIONS ""
  INCLUDE_DIRECTORIES "" LINK_OPTIONS "")
foreach(setting C_STANDARD CXX_STANDARD CUDA_STANDARD)
  set(CMAKE_${setting} 17)
endforeach()
foreach(setting UNITY_BUILD INTERPROCEDURAL_OPTIMIZATION COMPILE_WARNING_AS_ERROR CUDA_SEPARABLE_COMPILATION)
  set(CMAKE_${setting} OFF)
endforeach()
set(CMAKE_C_EXTENSIONS ON)
string(REGEX REPLACE "(^| )-(W[^lap ][^ ]*|Wall|W?pedantic[^ ]*|std=[^ ]*|ffast-math|Ofast)" "" CMAKE_C_FLAGS "${CMAKE_C_FLAGS}")

# The program finds its files from where it lies, so no configuration's name may come between.
string(APPEND CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<0:>")
