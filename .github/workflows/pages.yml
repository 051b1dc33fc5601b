# Publishes the offline app. A release calls it, so that the app and the downloads are of one version.
name: Pages

on:
  workflow_call:
  workflow_dispatch:
    inputs:
      server:
        description: The server at which the site plays online, in place of the variable BONES_SERVER
        required: false

permissions:
  contents: read
  pages: write
  id-token: write

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: scripts/run site site ${SERVER:+--server "$SERVER"}
        env:
          SERVER: ${{ inputs.server || vars.BONES_SERVER }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
