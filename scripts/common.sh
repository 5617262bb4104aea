# shellcheck shell=bash
# What the other scripts share: the packages they need, and the build.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034
{
    build_packages=(
        ninja-build pkg-config qt6-base-dev qt6-svg-dev qt6-qpa-plugins qt6-image-formats-plugins
        libgl-dev libqcustomplot-dev libvips-dev libisal-dev libwebp-dev libhwy-dev libtbb-dev libeigen3-dev
        libjpeg-dev libtiff-dev libboost-dev libcli11-dev libcsv-dev fonts-dejavu-core
        libmaxflow-dev libminizip-dev libopencv-imgproc-dev liblapack-dev libblas-dev libgfortran-12-dev zlib1g-dev
    )
    test_packages=(locales mold parallel python3)
    benchmark_packages=(libfaiss-dev libopenblas-dev libopencv-ml-dev)
    peer_programs=(pngquant potrace python3-skimage time)
    lint_packages=(clang-format-19 clang-tidy-22 shellcheck desktop-file-utils git python3 flake8 mypy)
}

on_debian_12() {
    # shellcheck disable=SC1091
    [[ -r /etc/os-release && $(. /etc/os-release && echo "$ID ${VERSION_ID:-}") == "debian 12" ]]
}

# Installs those of the given packages that are missing. Elsewhere than on Debian 12, it only lists them.
require() {
    if ! on_debian_12; then
        echo "This is not Debian 12, so nothing is installed. You need your system's equivalents of:" >&2
        echo "$*" | fold -s -w 100 >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing with apt-get: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
}

# Makes Clang's tools read the standard library of our GCC, and not the older one of the system.
clang_gcc_option() {
    echo "--gcc-install-dir=$(dirname "$("${CXX:-c++}" -print-libgcc-file-name)")"
}

# configure PRESET [CMAKE OPTION]...
configure() {
    cmake -S "$root" --log-level=WARNING --preset "$@"
}

# build PRESET [TARGET]...
build() {
    (cd "$root" && cmake --build --preset "$1" --parallel "$(getconf _NPROCESSORS_ONLN)" ${2:+--target "${@:2}"})
}
