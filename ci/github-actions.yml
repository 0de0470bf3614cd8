# Copy this to .github/workflows/primcheck.yml. docs/ci.md says what the runners need.
#
# Nothing in this file can keep a fork off your runner, since a pull request runs its own copy of it. Only GitHub's
# settings can: use the runner in a private repository that runs no workflows from forks, or put it in a runner group
# that is limited to this workflow on the default branch. Failing that, require approval for all external contributors.
name: primcheck

on:
  push:
  pull_request:
  merge_group:
  # A driver changes without a commit, and GitHub drops a cache that is not used for a week.
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  no-gpu:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Check the kernels on the simulator
        run: ci/conform --backend sim --out primcheck-out
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: results-no-gpu
          path: primcheck-out

  gpu:
    # This only spares the runner the pull requests of forks that leave it as it is. It is no protection: see above.
    if: github.event_name != 'pull_request' || github.event.pull_request.head.repo.full_name == github.repository
    runs-on: [self-hosted, gpu]
    timeout-minutes: 120
    env:
      PRIMCHECK_REQUIRE_GPU: "1"
      # Raise the number to start afresh, when cases or subjects are dropped on purpose.
      LAST_GOOD: primcheck-last-good-1
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache/restore@v4
        with:
          path: last-good
          key: ${{ env.LAST_GOOD }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: ${{ env.LAST_GOOD }}-
      - name: Check the kernels on the GPU
        run: ci/conform --suite standard --out primcheck-out
      - name: Compare with the last good run
        if: ${{ !cancelled() }}
        run: ci/compare-last-good last-good primcheck-out
      - uses: actions/cache/save@v4
        if: ${{ success() && (github.event_name == 'schedule' || github.ref == format('refs/heads/{0}', github.event.repository.default_branch)) }}
        with:
          path: last-good
          key: ${{ env.LAST_GOOD }}-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: results-gpu
          path: primcheck-out
