# shellcheck shell=sh
# Runs tests and counts them. Each run adds a line to the file $counts: "N passed, N failed, N skipped".

begin_counting() {
    counts=$1/test-counts.txt
    : >"$counts"
}

count_pass() {
    echo "1 passed, 0 failed, 0 skipped" >>"$counts"
}

count_skip() {
    echo "0 passed, 0 failed, 1 skipped" >>"$counts"
}

count_failure() {
    echo "0 passed, 1 failed, 0 skipped" >>"$counts"
}

# run_programs BUILD_FOLDER [MESON_TEST_OPTION...]
run_programs() {
    log=$1/meson-logs/testlog.txt
    rm -f "$log"
    status=0
    meson test --no-rebuild --print-errorlogs -C "$@" || status=$?
    lines=$(tr -d '\r' <"$log" | grep -E '^[0-9]+ passed, [0-9]+ failed, [0-9]+ skipped$') || status=1
    echo "$lines" >>"$counts"
    # A program can also fail outside its tests, as when it leaks or runs out of time.
    if [ $status != 0 ] && ! echo "$lines" | grep -q ' [1-9][0-9]* failed'; then
        count_failure
    fi
}

# counted NAME COMMAND...
counted() {
    name=$1
    shift
    if output=$("$@" 2>&1); then
        echo "ok    $name"
        count_pass
    elif echo "$output" | grep -q 'error: .*\[not-built-in\]$'; then
        echo "skip  $name, which needs a library that this build leaves out"
        count_skip
    else
        printf 'FAIL  %s\n%s\n' "$name" "$output"
        count_failure
    fi
}

# run_example FOLDER COMMAND...
run_example() {
    example=$1
    shift
    for config in "$example"/game.*; do
        counted "$config" "$@" check --strict "$config"
    done
    for scene in "$example"/scenes/*.scene "$example"/demo.scene; do
        if [ -f "$scene" ]; then
            counted "$scene" "$@" test "$example/game.segue" "$scene"
        fi
    done
}

# run_examples COMMAND...: the command is segue, after its emulator if it needs one.
run_examples() {
    for example in configs/*/; do
        run_example "${example%/}" "$@" </dev/null &
    done
    wait
}

report_counts() {
    awk '{ passed += $1; failed += $3; skipped += $5 }
         END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped; exit (failed > 0 || passed == 0) }' "$counts"
}
