# The Debian 12 packages that ./run and .ci/run need, and how they are installed.

build_packages=(
    g++ cmake ninja-build ccache
    qt6-base-dev qt6-3d-dev qt6-svg-dev libqt6opengl6-dev qt6-qpa-plugins libgl1-mesa-dri fonts-dejavu-core
    libeigen3-dev libassimp-dev libtinygltf-dev libcli11-dev nlohmann-json3-dev zlib1g-dev libbenchmark-dev
    libdraco-dev libmeshoptimizer-dev libpugixml-dev libxxhash-dev libstb-dev libwebp-dev qt6-image-formats-plugins
    libastcenc-dev libzstd-dev
)
packaging_packages=(dpkg-dev file)
web_packages=(clang lld wasi-libc libc++-14-dev-wasm32 libc++abi-14-dev-wasm32 libclang-rt-14-dev-wasm32)
command -v node >/dev/null || web_packages+=(nodejs)
command -v npm >/dev/null || web_packages+=(npm)
# To run the runtime's tests as on other processors and systems.
platform_packages=(g++-aarch64-linux-gnu qemu-user g++-mingw-w64-x86-64-posix "${web_packages[@]}")
test_packages=(xvfb xauth make locales clang pkg-config desktop-file-utils shared-mime-info "${packaging_packages[@]}")
test_packages+=(mono-mcs mono-runtime libmono-system-numerics4.0-cil)
test_packages+=("${platform_packages[@]}" chromium)
wine_packages=(wine wine64)
fuzz_packages=(clang libclang-rt-14-dev)
lint_packages=(git python3 mypy clang-format clang-tidy)

install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so nothing is installed. Posepress needs the equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    echo "Installing: ${missing[*]}"
    if [ "$(id -u)" -ne 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}
