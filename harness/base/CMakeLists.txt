primcheck_add_layer(base primcheck_c "${PRIMCHECK_JANSSON}" "${PRIMCHECK_YAML}")
target_include_directories(primcheck_base SYSTEM PUBLIC "${PRIMCHECK_JANSSON_INCLUDE}" "${PRIMCHECK_YAML_INCLUDE}"
  PRIVATE "${PRIMCHECK_XXHASH}")
