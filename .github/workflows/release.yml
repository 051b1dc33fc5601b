# On a tag such as v1.0.0, builds the downloads and publishes them. Run by hand, it only builds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, file: Bones-Windows.exe }
          - { os: macos-latest, file: Bones-Mac.zip }
          - { os: macos-15-intel, file: Bones-Mac-Intel.zip }
          # A bundle needs a C library no older than the one that it was built with.
          - { os: ubuntu-22.04, file: Bones-Linux.tar.gz }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      FILE: ${{ matrix.file }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - if: runner.os == 'Windows'
        shell: cmd
        run: scripts\bundle.cmd dist\bones
      - if: runner.os != 'Windows'
        run: scripts/bundle dist/bones

      - name: Pack it, and unpack it as a user would
        run: |
          mkdir unpacked
          case "$RUNNER_OS" in
            Windows) cp dist/bones/bones.exe "$FILE"; cp "$FILE" unpacked/bones.exe ;;
            macOS) ditto -c -k dist/bones "$FILE"; ditto -x -k "$FILE" unpacked ;;
            Linux) tar -czf "$FILE" -C dist bones; tar -xzf "$FILE" -C unpacked --strip-components=1 ;;
          esac

      - name: Check that it starts
        working-directory: unpacked
        run: |
          ./bones --no-browser --data data > log.txt 2>&1 &
          server=$!
          trap 'cat log.txt; kill "$server"' EXIT
          curl --fail --silent --retry 60 --retry-delay 2 --retry-all-errors http://127.0.0.1:8150/healthz
          curl --fail --silent http://127.0.0.1:8150/ | grep '<title>Bones'
          ./bones backup backup.sqlite3 --data data
          ./bones arena master club --matches 4 --jobs 2

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.file }}
          path: ${{ matrix.file }}
          if-no-files-found: error

  android:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install "flet-cli==$(sed -n 's/^flet==//p' constraints.txt)"

      # Android takes an update only if it is signed with the same key. With none, each build makes one up.
      - name: Build the APK
        env:
          KEY_STORE: ${{ secrets.ANDROID_KEY_STORE }}
          FLET_ANDROID_SIGNING_KEY_STORE_PASSWORD: ${{ secrets.ANDROID_KEY_PASSWORD }}
        run: |
          if [ -n "$KEY_STORE" ]; then
            export FLET_ANDROID_SIGNING_KEY_STORE="$RUNNER_TEMP/key.jks"
            base64 --decode <<< "$KEY_STORE" > "$FLET_ANDROID_SIGNING_KEY_STORE"
          fi
          flet build apk --yes --no-rich-output --build-number "$GITHUB_RUN_NUMBER"
          mv build/apk/*.apk Bones-Android.apk

      - uses: actions/upload-artifact@v7
        with:
          name: Bones-Android.apk
          path: Bones-Android.apk
          if-no-files-found: error

  publish:
    needs: [desktop, android]
    # A failed APK doesn't hold back the desktop downloads.
    if: ${{ !cancelled() && github.ref_type == 'tag' && needs.desktop.result == 'success' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: downloads
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" downloads/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
