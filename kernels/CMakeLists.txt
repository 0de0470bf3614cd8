add_subdirectory(runtime)
add_subdirectory(own)
add_subdirectory(vendor)
add_subdirectory(faults)
