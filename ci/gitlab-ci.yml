# Copy this to .gitlab-ci.yml, or include it there. docs/ci.md says what the runners need.
#
# Nothing in this file can keep a fork off your runner, since a fork's pipeline uses the fork's copy of it. That pipeline
# runs on the fork's own runners, unless a member of your project starts it in yours. To forbid that, turn off the
# project's ci_allow_fork_pipelines_to_run_in_parent_project. Register the GPU runner for this project alone.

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
  # Both jobs run in every pipeline. A job without rules would be left out of those for merge requests.
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - when: on_success
  script:
    - ci/conform --backend sim --out primcheck-out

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
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - when: on_success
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
