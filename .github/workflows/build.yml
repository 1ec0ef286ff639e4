name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: "0"
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  linux-tests:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: cargo fmt --all --check
      - run: cargo clippy --locked --workspace --all-targets -- -D warnings
      - run: cargo xtask test
      - run: cargo xtask platforms cross metal browser --examples dungeon

  # These machines have no X server or LÖVE, so only the libraries are tested.
  other-tests:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-14, windows-2022]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
        shell: bash
      - run: cargo test --locked --package rushlight-core --package rushlight-scene --package rushlight

  release:
    strategy:
      fail-fast: false
      matrix:
        # The older Ubuntu makes a program that runs on older C libraries too.
        os: [ubuntu-22.04, macos-14, windows-2022]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --locked --release ${{ runner.os == 'Windows' && '--features rushlight/static-dxc' || '' }}
      - run: target/release/rushlight check examples/dungeon/dungeon.toml
      # An artifact keeps no file modes, but an archive in it does.
      - name: Pack the program, the C library and its header
        run: |
          mkdir rushlight
          cp README.md LICENSE-* crates/rushlight-c/include/rushlight.h rushlight
          find target/release -maxdepth 1 -type f \
            \( -name rushlight -o -name rushlight.exe -o -name '*rushlight_c.*' \) \
            ! -name '*.d' ! -name '*.rlib' -exec cp {} rushlight \;
          tar -czf "rushlight-$RUNNER_OS-$RUNNER_ARCH.tar.gz" rushlight
      - uses: actions/upload-artifact@v4
        with:
          name: rushlight-${{ runner.os }}-${{ runner.arch }}
          path: rushlight-*.tar.gz
          if-no-files-found: error
