name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: sudo env "PATH=$PATH" bash .ci/run
      - if: runner.os != 'Linux'
        run: python packaging/bootstrap.py test

  build:
    if: github.event_name == 'push'
    strategy:
      fail-fast: false
      matrix:
        include:
          # Ubuntu 22.04 has glibc 2.35. The Qt wheels need 2.34, and a build needs its base's or newer.
          - { os: ubuntu-latest, container: "ubuntu:22.04" }
          - { os: windows-latest }
          - { os: macos-latest }
          - { os: macos-15-intel }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
      - if: runner.os == 'Linux'
        name: Install a Python for the bootstrap script (uv then fetches 3.11)
        run: apt-get update && apt-get install -y ca-certificates python3 python3-venv
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: ${{ runner.os == 'Linux' && 'python3' || 'python' }} packaging/bootstrap.py build
        env:
          UV_PYTHON: "3.11"
      - uses: actions/upload-artifact@v7
        with:
          name: download-${{ matrix.os }}
          path: dist/Bonecast-*
          if-no-files-found: error

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: download-*
          merge-multiple: true
      - run: sha256sum --check ./*.sha256
      - run: gh release create "$GITHUB_REF_NAME" ./Bonecast-* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
