# shellcheck shell=sh
# What .ci/run and .ci/ports share. A stage is a function named stage_NAME.
. tools/common.sh
. tools/suites.sh

work=$PWD/build-ci

if [ -z "${SEGUE_REAL_DATA:-}" ] && [ -d ../shared/real ]; then
    SEGUE_REAL_DATA=$(cd ../shared/real && pwd)
    export SEGUE_REAL_DATA
fi

# expect_public_names HEADER NM_COMMAND...: the library's names are exactly those that the header declares.
expect_public_names() {
    sed -n 's/^SEGUE_API [^(]*\(segue_[a-z0-9_]*\)(.*/\1/p' "$1" | sort >"$work/declared.txt"
    shift
    "$@" | awk 'NF == 3 { print $3 }' | sort | diff "$work/declared.txt" - || fail "wrong names from: $*"
}

# run_stages "ALL STAGES" [STAGE...]: a stage that fails does not stop those after it.
run_stages() {
    all=$1
    shift
    for stage in "$@"; do
        case " $all " in
        *" $stage "*) ;;
        *) fail "there is no stage named $stage. The stages are: $all" ;;
        esac
    done
    mkdir -p "$work"
    failed=
    stages=${*:-$all}
    for stage in $stages; do
        echo "==== $stage"
        began=$(date +%s)
        # Inside a condition, the shell would ignore -e.
        set +e
        (
            set -e
            "stage_$stage"
        )
        status=$?
        set -e
        [ $status = 0 ] || failed="$failed $stage"
        echo "==== $stage took $(($(date +%s) - began)) s"
    done
    [ -z "$failed" ] || fail "these stages failed:$failed"
    echo "All stages passed"
}
