# shellcheck shell=sh
# What run, test and lint share: installing what is missing, and building. They set $root first.
: "${root:?}"

missing=

say() {
  echo "loopscope: $*" >&2
}

# need_command COMMAND PACKAGE
need_command() {
  command -v "$1" >/dev/null || missing="$missing $2"
}

# need_library PKG-CONFIG-NAME PACKAGE
need_library() {
  pkg-config --exists "$1" 2>/dev/null || missing="$missing $2"
}

need_build_tools() {
  need_command "${CC:-cc}" gcc
  echo '#include <stdio.h>' | "${CC:-cc}" -E - >/dev/null 2>&1 || missing="$missing libc6-dev"
  need_command cmake cmake
  need_command ninja ninja-build
  need_command pkg-config pkg-config
  need_command node nodejs
  need_command npm npm
  need_library glib-2.0 libglib2.0-dev
  need_library jansson libjansson-dev
  need_library libuv libuv1-dev
  need_library md4c libmd4c-dev
  need_library ncursesw libncurses-dev
  need_library zlib zlib1g-dev
}

install_missing() {
  [ -n "$missing" ] || return 0
  if ! command -v apt-get >/dev/null; then
    say "install these packages (Debian's names; yours may differ), then try again:$missing"
    exit 1
  fi
  as_root=
  if [ "$(id -u)" != 0 ]; then
    if ! command -v sudo >/dev/null; then
      say "as root, run this, then try again: apt-get update && apt-get install$missing"
      exit 1
    fi
    as_root=sudo
  fi
  say "installing${as_root:+ with sudo}:$missing"
  # One broken third-party source fails the update; the install says whether that matters.
  $as_root apt-get update -qq </dev/null >&2 || true
  # shellcheck disable=SC2086 # a list of names
  $as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 $missing </dev/null >&2
  missing=
}

# The tests and the linters run in the Node on PATH. Recording takes older ones too.
require_node_26() {
  version=$(node -p process.versions.node)
  if ! printf '26.12\n%s\n' "$version" | sort -C -V; then
    say "this needs Node 26.12 or later on PATH, and that one is $version"
    exit 1
  fi
}

# build FOLDER SANITIZE [TARGET...]
build() (
  folder=$1 sanitize=$2
  shift 2
  mkdir -p "$folder"
  exec </dev/null >&2 9>"$folder/.lock"
  flock 9
  # CMake's cache holds absolute paths, so a checkout that was moved or copied starts afresh.
  if ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$folder/CMakeCache.txt" ||
    ! [ -f "$folder/build.ninja" ]; then
    rm -rf "$folder/CMakeCache.txt" "$folder/CMakeFiles" "$folder/.ninja_deps"
    cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING "-DLOOPSCOPE_SANITIZE=$sanitize"
  fi
  ninja -C "$folder" "$@"
)
