# Records the latest release of each controller on kind, and replays the recording. See docs/catalog.md.
name: Record controllers

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  record:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { scenario: flux, repository: fluxcd/flux2, namespace: flux-system }
          - { scenario: argo-rollouts, repository: argoproj/argo-rollouts, namespace: argo-rollouts }
    env:
      NAME: ${{ matrix.scenario }}
      REPOSITORY: ${{ matrix.repository }}
      NAMESPACE: ${{ matrix.namespace }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: helm/kind-action@v1
        with:
          kubeconfig: ${{ runner.temp }}/kind.yaml
      - name: Install the official manifests
        run: |
          tag=$(gh release view --repo "$REPOSITORY" --json tagName --jq .tagName)
          echo "VERSION=${tag#v}" >>"$GITHUB_ENV"
          kubectl create namespace "$NAMESPACE"
          kubectl apply --server-side -n "$NAMESPACE" -f "https://github.com/$REPOSITORY/releases/download/$tag/install.yaml"
          kubectl wait -n "$NAMESPACE" deployments --all --for=condition=Available --timeout=5m
        env:
          GH_TOKEN: ${{ github.token }}
          KUBECONFIG: ${{ runner.temp }}/kind.yaml
      - run: make record SCENARIO="test/controllers/$NAME.yaml" VERSION="$VERSION" RECORD_KUBECONFIG="$RUNNER_TEMP/kind.yaml"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.scenario }}
          path: test/controllers/fixtures/${{ matrix.scenario }}.jsonl
      - run: npx bun test test/controllers/replay.test.ts --test-name-pattern "^$NAME "
