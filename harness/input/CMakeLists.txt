primcheck_add_layer(input primcheck_case m Threads::Threads)
target_include_directories(primcheck_input SYSTEM PUBLIC "${PRIMCHECK_RANDOM123}")
