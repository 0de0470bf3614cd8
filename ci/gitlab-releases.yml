# Include this in .gitlab-ci.yml, and add a pipeline schedule. docs/ci.md says what the runner needs.

newest-release:
  stage: test
  tags: [gpu]
  timeout: 3h
  parallel:
    matrix:
      - RELEASE: [cccl-newest, nvcc-newest]
  variables:
    PRIMCHECK_REQUIRE_GPU: "1"
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" || $CI_PIPELINE_SOURCE == "web"
  script:
    - ci/conform
    - ci/releases "$RELEASE" --suite standard
  artifacts:
    when: always
    paths: [primcheck-releases/results, primcheck-releases/modules/*/build.log]
    reports:
      junit: primcheck-releases/results/*/*/junit.xml
