# Binaries and wheels for a tag such as v0.1.0, gathered in a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2022, target: x86_64-pc-windows-msvc }
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - name: Build the binaries
        run: |
          cargo build --release --locked
          folder="kempelen-$TARGET"
          suffix=$([ "$RUNNER_OS" = Windows ] && echo .exe || true)
          mkdir "$folder" dist
          cp "target/release/kempelen$suffix" "target/release/kempelen-uci$suffix" README.md LICENSE-* "$folder"
          cp catalogue/common/words/NOTICE "$folder/NOTICE-words"
          python python/check_install.py "$folder/kempelen$suffix"
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile --create "dist/$folder.zip" "$folder"
          else
            tar -czf "dist/$folder.tar.gz" "$folder"
          fi

      # On Linux this builds in a manylinux container, so it has a target folder of its own.
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --out wheels --target-dir target/wheel

      - name: Try the wheel
        run: |
          python -m pip install wheels/*.whl
          python python/check_install.py kempelen
          python examples/first_agent.py
          python examples/new_game.py
          cp wheels/*.whl dist

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Make a draft release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sums=$(sha256sum -- *)
          echo "$sums" > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes -- *
