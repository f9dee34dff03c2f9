#!/bin/sh
# Chooses torch's build before the other libraries are installed. On Linux, the usual index has only the CUDA build.
# Usage: install-torch.sh PYTHON CPU_INDEX [cpu|cuda]
set -eu
python=$1 cpu_index=$2 build=${3:-}
version=$(sed -n 's/^torch==//p' "$(dirname "$0")/../constraints.txt")

# Without dependencies, so that nothing but torch comes from the CPU build's index.
install() { "$python" -m pip install --quiet --no-deps "$@"; }
installed() { "$python" -c "from importlib.metadata import version; print(version('torch'))" 2>/dev/null || true; }

case "$build" in
    '' | cpu | cuda) ;;
    *) echo "TORCH_BUILD is '$build'. Use cpu or cuda, or leave it unset." >&2 && exit 2 ;;
esac
[ "$(uname)" = Linux ] || exit 0 # elsewhere the usual build has no CUDA

case "$build:$(installed)" in
    ":$version" | ":$version+"* | "cpu:$version+cpu" | "cuda:$version") exit 0 ;;
    cuda:*)
        echo "Installing torch $version for CUDA: about 2.7 GB to download, with its libraries."
        install "torch===$version" # == would accept an installed CPU build
        exit 0
        ;;
esac

echo "Installing torch $version for the CPU: about 0.2 GB to download. For a GPU, use TORCH_BUILD=cuda."
# A mirror may have it. An index that does not answer is given up after one short try.
install --retries 0 --timeout 10 "torch==$version+cpu" 2>/dev/null && exit 0
install --retries 0 --timeout 10 --index-url "$cpu_index" "torch==$version+cpu" 2>/dev/null && exit 0

echo "The CPU build could not be had from the usual index or from TORCH_CPU_INDEX, $cpu_index." >&2
[ "$build" != cpu ] || exit 1
echo "The usual build is installed instead: about 2.7 GB to download, with CUDA. Ctrl-C stops it." >&2
