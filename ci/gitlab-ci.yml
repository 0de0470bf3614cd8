# Copy this to .gitlab-ci.yml, or include it there. docs/ci.md says what the runners need.

.primcheck:
  stage: test
  artifacts:
    when: always
    paths: [primcheck-out]
    reports:
      junit: primcheck-out/junit.xml

no-gpu:
  extends: .primcheck
  image: debian:12
  timeout: 30m
  script:
    - ci/conform --out primcheck-out

gpu:
  extends: .primcheck
  tags: [gpu]
  timeout: 2h
  variables:
    PRIMCHECK_REQUIRE_GPU: "1"
    LAST_GOOD_POLICY: pull
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      variables:
        LAST_GOOD_POLICY: pull-push
    - if: $CI_COMMIT_BRANCH
  cache:
    # Raise the number to start afresh, when cases or subjects are dropped on purpose.
    key: primcheck-last-good-1
    paths: [last-good]
    policy: $LAST_GOOD_POLICY
    when: on_success
    # Otherwise other branches would not see the default branch's run.
    unprotect: true
  script:
    - status=0
    - ci/conform --suite standard --out primcheck-out || status=$?
    - ci/compare-last-good last-good primcheck-out
    - exit "$status"
