# shellcheck shell=bash
# Messages and locks for the launchers, which set $root to the project's folder first.

toolchain=$(realpath -m -- "${ADDUCE_TOOLCHAIN:-${root:?}/.toolchain}")

# Standard output belongs to the program, so the launchers speak on standard error.
say() {
  printf 'adduce: %s\n' "$*" >&2
}

fail() {
  say "$@"
  exit 2
}

# with_lock NAME COMMAND...: runs COMMAND in a subshell, one at a time for each toolchain folder.
# The kernel drops the lock when its holder dies, so it is never stale.
with_lock() (
  local name=$1
  shift
  { mkdir -p "$toolchain" && exec 9>>"$toolchain/$name.lock"; } ||
    fail "cannot write to $toolchain; set ADDUCE_TOOLCHAIN to a folder of yours"
  if command -v flock >/dev/null && ! flock --nonblock 9; then
    say "waiting for another $name to finish"
    flock 9
  fi
  "$@"
)
