# Copy to .github/workflows/study.yml. It plays one study on several machines, and gates the whole.
name: study
on: pull_request
permissions:
  contents: read
jobs:
  play:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: scripts/install-packages.sh build && make -j"$(nproc)"
      - env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
        run: >-
          build/navsweep run scenarios/demo.json --repeats 100
          --shard "$SHARD/$SHARDS" -o "shard-$SHARD.db" >/dev/null
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.db
          overwrite: true
  gate:
    needs: play
    # A skipped job would count as a pass. This way the merge fails, and names the missing shard.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: scripts/install-packages.sh build && make -j"$(nproc)"
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
      - run: build/navsweep merge shard-*.db -o study.db
      - run: build/navsweep report study.db --gate --format md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: study
          path: study.db
          overwrite: true
