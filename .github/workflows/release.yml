# On a tag such as v1.0.0, publishes the site, the downloads and the APK. Run by hand, it only builds
# the last two. docs/publishing.md has the steps that come first.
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
  address:
    runs-on: ubuntu-latest
    permissions:
      pages: read
    outputs:
      url: ${{ steps.find.outputs.url }}
    steps:
      - id: find
        name: Find the app's lasting address
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if ! url=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url); then
            echo "::error::GitHub Pages is not turned on. See docs/publishing.md."
            exit 1
          fi
          echo "url=https://${url#*://}" >> "$GITHUB_OUTPUT"

  desktop:
    needs: address
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, file: Bones-Windows.exe }
          - { os: macos-latest, file: Bones-Mac.zip }
          - { os: macos-15-intel, file: Bones-Mac-Intel.zip }
          # A bundle needs a C library no older than the one that it was built with: Ubuntu 22.04's.
          - { os: ubuntu-latest, container: "buildpack-deps:jammy", file: Bones-Linux.tar.gz }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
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
        env:
          BONES_APP_URL: ${{ needs.address.outputs.url }}
      - if: runner.os != 'Windows'
        run: scripts/bundle dist/bones
        env:
          BONES_APP_URL: ${{ needs.address.outputs.url }}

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
        env:
          PUBLISHED_AT: ${{ needs.address.outputs.url }}
        run: |
          ./bones --no-browser --data data > log.txt 2>&1 &
          server=$!
          trap 'cat log.txt; kill "$server"' EXIT
          curl --fail --silent --retry 60 --retry-delay 2 --retry-all-errors http://127.0.0.1:8150/healthz
          curl --fail --silent http://127.0.0.1:8150/ | grep '<title>Bones'
          curl --fail --silent http://127.0.0.1:8150/api/v1/info | grep -iF "$PUBLISHED_AT"
          curl --fail --silent http://127.0.0.1:8150/host/notices | grep '^== libpq'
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
      - run: scripts/python scripts/prepare.py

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
          # flet build leaves the versions to pip. msgpack is compiled, and Flet chooses those that Android has.
          export PIP_CONSTRAINT="$RUNNER_TEMP/constraints.txt"
          grep -v '^msgpack==' constraints.txt > "$PIP_CONSTRAINT"
          build() { flet build apk --yes --no-rich-output --build-number "$GITHUB_RUN_NUMBER"; }
          # The first build shows what the APK holds, and the second carries the notices for that.
          build
          .venv/bin/python scripts/bundling/notices.py build/site-packages > assets/NOTICES.txt
          build
          mv build/apk/*.apk Bones-Android.apk

      - uses: actions/upload-artifact@v7
        with:
          name: Bones-Android.apk
          path: Bones-Android.apk
          if-no-files-found: error

  site:
    needs: desktop
    if: github.ref_type == 'tag'
    permissions:
      contents: read
      pages: write
      id-token: write
    uses: ./.github/workflows/pages.yml

  publish:
    needs: [site, android]
    # A failed APK doesn't hold back the downloads. A failed site does, since their links lead to it.
    if: ${{ !cancelled() && needs.site.result == 'success' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: Bones-*
          path: downloads
          merge-multiple: true
      # The release is already there if the tag was made on GitHub's site, or if this job is run again.
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" downloads/* --clobber
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
