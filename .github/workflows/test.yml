# This workflow has not been run: the project has no repository on GitHub yet.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - run: xvfb-run --auto-servernum npm test

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm ci
      - run: pip install pytest
        if: runner.os == 'Windows'
      - run: npm run test:windows
        if: runner.os == 'Windows'
      # With a desktop, this suite runs in VS Code itself, through @vscode/test-electron.
      - run: npx vitest run --project editor test/editor/host.test.mjs
