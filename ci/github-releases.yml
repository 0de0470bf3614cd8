# Copy this to .github/workflows/primcheck-releases.yml. docs/ci.md says what the runner needs.
name: primcheck on the newest releases

on:
  schedule:
    - cron: "41 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest-release:
    runs-on: [self-hosted, gpu]
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        release: [cccl-newest, nvcc-newest]
    env:
      PRIMCHECK_REQUIRE_GPU: "1"
      RELEASE: ${{ matrix.release }}
    steps:
      - uses: actions/checkout@v4
      - name: Build primcheck, and check the installed toolkit
        run: ci/conform
      - name: Check the newest release
        run: ci/releases "$RELEASE" --suite standard
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: results-${{ matrix.release }}
          path: |
            primcheck-releases/results
            primcheck-releases/modules/*/build.log
