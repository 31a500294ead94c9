# Builds the release files on each platform, tries them there, and keeps them with the run.
# It publishes nothing.
name: release

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x86_64, runner: ubuntu-24.04 }
          - { platform: linux-aarch64, runner: ubuntu-24.04-arm }
          - { platform: windows-x86_64, runner: windows-2025 }
          - { platform: macos-aarch64, runner: macos-15 }
          - { platform: macos-x86_64, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Install Zig, which links against an old glibc
        if: runner.os == 'Linux'
        run: python -m pip install cargo-zigbuild ziglang
      - run: python scripts/release ${{ matrix.platform }}
      - name: Install the wheel, play a move, and check the bench signature
        run: |
          python -m pip install dist/*.whl
          python -c 'import wuzi; print(wuzi.Engine(time_ms=100).go())'
          nodes=$(wuzi bench | tail -n 1 | cut -d ' ' -f 1)
          grep -w "$nodes" tests/bench-signature.txt
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          path: dist

  wasm:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup target add wasm32-unknown-unknown
      - run: scripts/release wasm
      - run: WUZI_BROWSER=$(command -v google-chrome) npm test --prefix scripts/js
      - uses: actions/upload-artifact@v7
        with:
          name: wasm
          path: dist
