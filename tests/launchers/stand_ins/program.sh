#!/usr/bin/env bash
# Stands in for Adduce: prints its arguments and its input.
for argument; do echo "$argument"; done
cat
exit "${PROGRAM_STATUS:-0}"
