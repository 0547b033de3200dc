#!/bin/sh
# Resolves each install from wheels alone, so that none needs a compiler on a supported platform.
set -eu
export MACOSX_DEPLOYMENT_TARGET=14.0
interpreter=$1

resolve() { # project, platform
    for python in 3.11 3.12 3.13 3.14; do
        "$interpreter" -m uv pip compile --quiet --only-binary :all: \
            --python-platform "$2" --python-version $python "$1" >/dev/null
    done
    echo "$1 resolves from wheels on $2"
}

for platform in x86_64-manylinux_2_28 aarch64-manylinux_2_28 aarch64-apple-darwin x86_64-pc-windows-msvc; do
    resolve pyproject.toml $platform
    resolve light/pyproject.toml $platform
done
# torch has no wheels for Intel Macs.
resolve light/pyproject.toml x86_64-apple-darwin
