#!/usr/bin/env bash
# Stands in for CMake: logs the call and "builds" the stand-in program.
set -eu
echo "cmake $*" >>"$CALL_LOG"
echo "compiling"
cat >/dev/null
case $1 in
  -S) mkdir -p "$2/build/$4" ;;
  --build)
    [[ -z ${BUILD_FAILS:-} ]] || exit 1
    cp "$STAND_INS/program.sh" "$2/adduce.new"
    mv "$2/adduce.new" "$2/adduce"
    ;;
esac
