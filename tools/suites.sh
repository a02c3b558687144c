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
    log=$1/meson-logs/testlog.json
    rm -f "$log"
    meson test --no-rebuild --print-errorlogs -C "$@" || [ -s "$log" ] || fail "meson could not run the tests"
    # A program with no counts of its own is one test. So is a failure outside any test, such as a leak or a time-out.
    awk '{
        counted = match($0, /[0-9]+ passed, [0-9]+ failed, [0-9]+ skipped/) ? substr($0, RSTART, RLENGTH) : ""
        if (counted) print counted
        if (/"result": "SKIP"/) print "0 passed, 0 failed, 1 skipped"
        else if (!/"result": "OK"/ && counted !~ / [1-9][0-9]* failed/) print "0 passed, 1 failed, 0 skipped"
        else if (!counted) print "1 passed, 0 failed, 0 skipped"
    }' "$log" >>"$counts"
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
