name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - name: Check that the tag is package.json's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: make test
      - name: Install what runs the linux/arm64 smoke test
        run: sudo apt-get update && sudo apt-get install -y --no-install-recommends qemu-user libc6-arm64-cross
      - run: make release
        env:
          TAZUNA_HOMEPAGE: ${{ github.server_url }}/${{ github.repository }}
      - name: Publish
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/*.tar.gz dist/checksums.txt dist/krew-manifest.yaml
        env:
          GH_TOKEN: ${{ github.token }}
