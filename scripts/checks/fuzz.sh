#!/bin/sh
# Fuzzes each reader, the rules, the rule files, the commands and the transcripts, for SECONDS each (default 300).
# Needs cargo-fuzz and a nightly toolchain. Findings land in tests/fuzz/artifacts.
set -eu
cd "$(dirname "$0")/../.."
seconds=${1:-300}
[ $# -gt 0 ] && shift
[ $# -gt 0 ] || set -- homemade txt rle cells lif mc rle.gz game rules tables commands transcripts
lifesh=${LIFESH:-target/release/lifesh}
[ -n "${LIFESH:-}" ] || cargo build --release --quiet

for kind; do
    corpus=tests/fuzz/corpus/$kind
    mkdir -p "$corpus"
    target=$kind
    case $kind in
    commands) sed -n 's/^    //p' docs/commands.md | split -l 1 - "$corpus/example-" ;;
    homemade)
        target=readers
        cp tests/homemade/* "$corpus"
        ;;
    game)
        target=readers
        "$lifesh" -qc "game static side 4; 1 1; game save $corpus/opening"
        "$lifesh" -qc "game dynamic side 5 computer both seed 1; next 4; resign white; game save $corpus/over"
        ;;
    rules)
        for rule in B3/S2-i34q:T30+5,20 B2/S34H:K30*+1,20 MAPAAD//w==:S9 W110:P0,7 LifeHistory:C4,3 \
            345/2/4:T5 g4b2s345:T6 R5,C0,M1,S34..58,B34..45,NM:T7 R2,C3,S3-5,8,B4,NH:T8 5,34,45,34,58:T9; do
            printf %s "$rule" >"$corpus/${rule##*:}"
        done
        ;;
    tables)
        cp patterns/*.rule "$corpus"
        printf '@RULE Hex\n@TABLE\nn_states:3\nneighborhood:hexagonal\nsymmetries:rotate6\nvar a={1,2}\n0,a,0,0,a,0,0,a\n' >"$corpus/hex"
        printf '@RULE Tree\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n' >"$corpus/tree"
        ;;
    transcripts) cp tests/sessions/*.session "$corpus" ;;
    *)
        target=readers
        for name in glider small-world diehard battle brians-brain bosco wireworld; do
            "$lifesh" "$name" -qc "save $corpus/$name.$kind" 2>/dev/null || true
        done
        ;;
    esac
    if [ "$kind" = lif ]; then
        printf '#Life 1.05\n#R 23/3\n#P -1 2\n.*\n**\n' >"$corpus/blocks"
        printf '#MCell 4.20\n#RULE 23/3\n#BOARD 9x9\n#WRAP 1\n#L .A2.B\n' >"$corpus/mcell"
        printf '#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#L .A2.C\n' >"$corpus/generations"
    fi
    # There is no unsafe code for a sanitizer to watch; overflow checks and assertions are on.
    cargo +nightly fuzz run --fuzz-dir tests/fuzz --sanitizer none --debug-assertions "$target" "$PWD/$corpus" -- \
        -max_total_time="$seconds" -max_len=2048 -timeout=20
done
