#!/usr/bin/env bash
# thread_sanitizer_test.sh PROGRAM RIG.ppk CLIPS.ppk. Exits with 77, a skip, where ThreadSanitizer cannot run.
set -uo pipefail
program=("$1")
# Older sanitizers do not find their way in the address space of newer kernels unless it is laid out plainly.
if setarch -R true 2>/dev/null; then
    program=(setarch -R "$1")
fi
if [ -z "$1" ] || ! "${program[@]}" start; then
    echo "Skipped: ThreadSanitizer is missing or cannot start on this machine."
    [[ ${POSEPRESS_PROVIDED:-} != *tools* ]] || exit 1
    exit 77
fi

report=$("${program[@]}" overlap "$2" "$3" 2>&1)
if [[ $report != *"ThreadSanitizer: data race"* ]]; then
    echo "ThreadSanitizer missed the race of two threads on one range, so a clean run would prove nothing."
    exit 1
fi
TSAN_OPTIONS="halt_on_error=1 exitcode=66" "${program[@]}" split "$2" "$3"
