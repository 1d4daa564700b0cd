# shellcheck shell=bash
# ./dev test

run_unit_tests() {
  local preset=$1
  with_lock build compile "$preset" unit_tests >&2
  ctest --preset "$preset" --parallel "$(nproc)"
}

test_unit() {
  run_unit_tests release
}

test_sanitize() {
  run_unit_tests sanitize
}

test_python() {
  require_program
  use_dev_environment
  ADDUCE=${program:?} python -m pytest
}

run_test() {
  local suite
  (($#)) || set -- unit python sanitize
  for suite; do
    declare -F "test_$suite" >/dev/null ||
      fail "unknown suite: $suite (there are unit, python and sanitize)"
  done

  use_build_environment
  cd "${root:?}" || exit 2
  for suite; do
    say "testing: $suite"
    "test_$suite"
  done
}
