name: Release

on:
  push:
    tags: ['v[0-9]*']

permissions:
  contents: read

jobs:
  verify:
    uses: ./.github/workflows/ci.yml

  release:
    needs: verify
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          server-id: releases
          server-username: MAVEN_USERNAME
          server-password: MAVEN_PASSWORD
      - name: Build the files
        run: .ci/release "${GITHUB_REF_NAME#v}" "$RUNNER_TEMP/release"
      - name: Deploy, where the project has a Maven repository
        if: vars.MAVEN_REPOSITORY_URL != ''
        env:
          URL: ${{ vars.MAVEN_REPOSITORY_URL }}
          MAVEN_USERNAME: ${{ secrets.MAVEN_USERNAME }}
          MAVEN_PASSWORD: ${{ secrets.MAVEN_PASSWORD }}
        run: >-
          mvn --batch-mode --no-transfer-progress -Prelease -Dquick -DskipTests -pl collector/junit -am
          -DaltDeploymentRepository="releases::$URL" deploy
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd "$RUNNER_TEMP/release"
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --notes-file notes.md \
            systally.jar maven-repository.zip SHA256SUMS
