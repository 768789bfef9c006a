name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  xtask:
    name: ${{ matrix.task }} on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        task: [test, package]
        # A Linux package runs on the C library that it was built with and on later ones.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          components: clippy, rustfmt
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.task }}
      - name: Let the tests make namespaces without a network
        if: runner.os == 'Linux'
        run: sudo sysctl --ignore --write kernel.apparmor_restrict_unprivileged_userns=0
      - run: cargo xtask ${{ matrix.task }}
      - if: matrix.task == 'package'
        uses: actions/upload-artifact@v4
        with:
          name: todojo-${{ runner.os }}
          if-no-files-found: error
          path: |
            target/release/bundle/deb/*.deb
            target/release/bundle/rpm/*.rpm
            target/release/bundle/dmg/*.dmg
            target/release/bundle/nsis/*.exe
