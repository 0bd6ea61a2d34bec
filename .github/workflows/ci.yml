# Runs every check. On a tag like v1.2.0 it then publishes an image and a binary for amd64 and arm64.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    # Ubuntu's chromium is a snap, so the checks run on Debian. One test makes a PID namespace, which
    # takes SYS_ADMIN: Ubuntu gives no rights in a user namespace to a process without it.
    container:
      image: rust:1.95-bookworm
      options: >-
        --init --shm-size=1g --cap-add SYS_ADMIN --security-opt seccomp=unconfined --security-opt apparmor=unconfined
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - run: .ci/run

  # Each on a machine of its own kind: under emulation the build takes hours.
  build:
    if: github.ref_type == 'tag'
    needs: check
    strategy:
      matrix:
        include:
          - { arch: amd64, runner: ubuntu-24.04 }
          - { arch: arm64, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    permissions:
      contents: read
      packages: write
    env:
      ARCH: ${{ matrix.arch }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Build the image
        run: docker build --tag built --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" .
      - name: Start it, and take its binary
        run: |
          docker run --detach --name built built
          timeout 60 sh -c 'until docker exec built yokohama-duel health; do sleep 1; done'
          test "$(docker exec built yokohama-duel --version)" = "yokohama-duel ${GITHUB_REF_NAME#v}"
          docker cp built:/usr/local/bin/yokohama-duel .
          tar -czf "yokohama-duel-$GITHUB_REF_NAME-linux-$ARCH.tar.gz" yokohama-duel LICENSE
      - uses: actions/upload-artifact@v7
        with:
          name: binary-${{ matrix.arch }}
          path: yokohama-duel-*.tar.gz
      - name: Push the image
        env:
          TOKEN: ${{ github.token }}
        run: |
          image="ghcr.io/${GITHUB_REPOSITORY,,}:$GITHUB_REF_NAME-$ARCH"
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          docker tag built "$image"
          docker push "$image"

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: binary-*
          merge-multiple: true
      - name: Join the two images under one name
        run: |
          image="ghcr.io/${GITHUB_REPOSITORY,,}"
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          docker buildx imagetools create --tag "$image:$GITHUB_REF_NAME" --tag "$image:latest" \
            "$image:$GITHUB_REF_NAME-amd64" "$image:$GITHUB_REF_NAME-arm64"
      - name: Release the binaries
        run: |
          sha256sum yokohama-duel-*.tar.gz > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes \
            yokohama-duel-*.tar.gz SHA256SUMS
