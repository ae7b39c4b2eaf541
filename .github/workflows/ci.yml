name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      # .ci/run takes its servers from Debian 12. Tests use strace, and make mount and network namespaces.
      image: debian:12
      options: --privileged --init
    steps:
      - name: Install what .ci/run expects
        run: |
          apt-get update -qq
          apt-get install -qq --no-install-recommends bzip2 ca-certificates curl gcc git libc6-dev maven npm openjdk-17-jdk procps zstd
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: |
            /root/.m2/repository
            ~/.cache/systally
          key: downloads-${{ hashFiles('**/pom.xml', '.ci/run', 'agent/tests/src/apps/stacks/*') }}
          restore-keys: downloads-
      - run: .ci/run
      - name: Keep what the failed tests left
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: test-output
          path: |
            **/target/*-reports/
            agent/tests/target/forks/*/std*
