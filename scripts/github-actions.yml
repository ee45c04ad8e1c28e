# Copy to .github/workflows/bots.yml. It fails a pull request that makes bots get stuck more often.
name: bots
on: pull_request
permissions:
  contents: read
jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: scripts/install-packages.sh build
      - name: Play the base and the change until the gate is decided
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: >-
          scripts/compare-revisions.sh "$BASE" HEAD scenarios/demo.json
          --format md --junit results/revisions/junit.xml >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: navsweep
          path: results/revisions
