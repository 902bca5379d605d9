# Builds a release's files, and starts each build on its own platform. The other workflows call this one.
name: Archives

on:
  workflow_call:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: make release
        env:
          TAZUNA_HOMEPAGE: ${{ github.server_url }}/${{ github.repository }}
      - uses: actions/upload-artifact@v4
        with:
          name: release
          retention-days: 7
          path: |
            dist/*.tar.gz
            dist/checksums.txt
            dist/krew-manifest.yaml
            dist/install.sh

  smoke:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 10
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: dist
      - name: Install and run it with the action
        uses: ./
        env:
          TAZUNA_FROM: dist
        with:
          args: --offline examples/demo/saved-ready.yaml --readiness-file examples/demo/readiness.yaml
      - run: sh scripts/release/smoke.sh kubectl-tazuna
      - name: On Alpine
        if: runner.os == 'Linux'
        run: |
          docker run --rm --volume "$PWD:/repo:ro" --workdir /repo --env TAZUNA_FROM=dist alpine \
            sh -ec 'apk add libstdc++; sh install.sh; sh scripts/release/smoke.sh kubectl-tazuna'
      - name: In the image
        if: runner.os == 'Linux'
        run: |
          docker build --tag kubectl-tazuna .
          sh scripts/release/smoke.sh \
            docker run --rm --read-only --volume "$PWD/scripts/release/smoke:/smoke:ro" --workdir /smoke kubectl-tazuna
