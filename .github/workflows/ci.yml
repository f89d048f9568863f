name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    # Debian, as root, with the right to make network namespaces and small disks.
    container:
      image: ${{ matrix.os == 'ubuntu-latest' && 'node:26-bookworm' || '' }}
      options: --privileged --init
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - if: runner.os == 'Linux'
        run: git config --global --add safe.directory '*' && .ci/run

      - if: runner.os != 'Linux'
        uses: actions/setup-node@v7
        with:
          node-version: 26
      - if: runner.os != 'Linux'
        run: .ci/portable
