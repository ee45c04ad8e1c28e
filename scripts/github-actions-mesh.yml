# Copy to .github/workflows/mesh.yml in a repository of maps, and say where the package is.
# It plays each mesh that a pull request changes against the old one, keeps one comment up to date,
# and fails unless they all pass the gate.
name: mesh
on: pull_request
permissions:
  contents: read
  pull-requests: write
concurrency:
  group: mesh-${{ github.event.pull_request.number }}
  cancel-in-progress: true
env:
  PACKAGE: tools/navsweep.deb # from `make deb`, on the same system as runs-on
jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      # HEAD is the pull request merged into its base, so HEAD^1 is that base.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - name: Install navsweep
        run: |
          git lfs pull --include "$PACKAGE"
          sudo apt-get update
          sudo apt-get install -y "./$PACKAGE"
      - name: Play the changed meshes until the gate is decided
        run: navsweep changes HEAD^1 HEAD -o "$RUNNER_TEMP/comment.md" --keep "$RUNNER_TEMP/navsweep"
      # A pull request from a fork may not comment, and has the job's summary alone.
      - name: Post or update the comment
        if: ${{ !cancelled() }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
          IS_FORK: ${{ github.event.pull_request.head.repo.full_name != github.repository }}
        run: |
          comment=$RUNNER_TEMP/comment.md
          [ -s "$comment" ] || echo "navsweep: mesh changes could not be judged; see the job's log." >"$comment"
          cat "$comment" >>"$GITHUB_STEP_SUMMARY"
          [ "$IS_FORK" = false ] || exit 0
          issues=repos/$GITHUB_REPOSITORY/issues
          ours='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith("navsweep: mesh changes"))) | .id'
          ids=$(gh api --paginate "$issues/$NUMBER/comments" --jq "$ours")
          if [ -n "$ids" ]; then
            gh api --silent --method PATCH "$issues/comments/${ids%%$'\n'*}" --field "body=@$comment"
          elif ! grep -qx '\*\*Gate:\*\* pass\. No mesh has changed\.' "$comment"; then
            gh api --silent "$issues/$NUMBER/comments" --field "body=@$comment"
          fi
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: navsweep
          path: ${{ runner.temp }}/navsweep/*.db
          if-no-files-found: ignore
