if("sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  add_subdirectory(sim)
endif()
