#!/usr/bin/env bash
# Opens the page of a run with hostile names and messages in Chromium, and reads its junit.xml with xmllint.
# Then lays out a qualification's page as for paper.
# Usage: page.sh PROGRAM
set -euo pipefail

program=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

expect() {
    if [[ "$2" != "$3" ]]; then
        printf '%s: expected\n%s\nbut got\n%s\n' "$1" "$2" "$3"
        exit 1
    fi
}

# browse WIDTH: prints what probe.html leaves in its body.
browse() {
    chromium --headless --no-sandbox --disable-gpu --user-data-dir=profile --window-size="$1,900" \
        --host-resolver-rules='MAP * ~NOTFOUND' --dump-dom "file://$work/probe.html" 2>chromium.log |
        sed -n '/^<body>$/,/^<\/body>/{//!p}'
}

read -r hostile <<'EOF'
</script></title></pre>]]><img src=x onerror="document.title='ran'">&amp; $(touch ran) é
EOF
text=${hostile//\"/\\\"}

mkdir out
cat >out/run.json <<EOF
{"format": "primcheck-run", "version": 1, "backend": "$text", "suite": "$text", "label": "$text", "started": "$text", "command": ["$text"],
 "finished": true, "every_device": true, "problems": ["$text\u0007"], "rerun_options": ["--modules", "$text"],
 "devices": [{"index": 0, "model": "$text", "host": "$text", "uuid": "$text"}, {"index": 1, "model": "$text"}],
 "modules": [{"path": "$text", "flags": "$text"}], "subjects": [{"name": "$text", "version": "$text"}]}
EOF

# result N DEVICE STATUS [MEMBERS]
result() {
    printf '{"subject": "%s", "case": "%s:n=%d,a=%s", "backend": "cuda", "device": %d, "status": "%s"%s}\n' \
        "$text" "${text//[:,]/}" "$1" "${text//,/}" "$2" "$3" "${4:-}"
}
for n in {1..100}; do
    result "$n" 1 pass
    if ((n > 64)); then
        result "$n" 0 fail ", \"check\": \"$text\", \"detail\": \"$text\\n\\u001b[2J\", \"map\": \"000f\", \"map_items\": $n, \"output\": \"$text\""
    else
        result "$n" 0 pass
    fi
done >out/results.jsonl
result 101 0 skip ", \"detail\": \"$text\"" >>out/results.jsonl
result 102 0 known ", \"check\": \"race\", \"detail\": \"read at a/k.cu:1\\nknown issue at $text\",
    \"sources\": {\"a/k.cu:1\": {\"file\": \"$text\", \"first_line\": 1, \"lines\": [\"$text\"]}}" | paste -s >>out/results.jsonl

code=0
"$program" report out >log || code=$?
expect "exit code" 3 "$code"
expect "control characters on the terminal" 0 "$(grep -c $'[\a\e]' log || true)"
expect "failures in junit.xml" 2 "$(xmllint --xpath 'count(//failure)' out/junit.xml)"
expect "a message in junit.xml" "$hostile" "$(xmllint --xpath 'string(//failure/@message)' out/junit.xml)"

# The page reports on itself, in place of its body.
cat out/report.html - >probe.html <<'EOF'
<script>
const one = selector => document.querySelector(selector);
const count = selector => document.querySelectorAll(selector).length;
const track = one("#failures .track").getBoundingClientRect();
const wrong = one("#failures .maps .bad").getBoundingClientRect();
navigator.clipboard.writeText = async command => {
  document.body.textContent = ["", document.title, one("h1").textContent, one("#failures .when").textContent,
    one("#failures summary b").textContent, one("#skips td + td").textContent, count("#known .group"),
    one(".label").textContent, one(".output").textContent, one(".source mark").lastChild.textContent,
    `${count("script")} scripts, ${count("[src], link, [href]:not([href^='#'])")} resources`,
    `dead links: ${[...document.links].filter(link => !one(link.hash)).length}`,
    `wrong from ${((wrong.left - track.left) / track.width).toFixed(2)}`,
    `bars: ${count("#failures .sizes .bad") > 0 && count("#failures .sizes .good") > 0}`,
    `fits: ${document.documentElement.scrollWidth <= innerWidth}`, command, ""].map(line => encodeURI(line)).join("\n");
};
one("#failures button").click();
</script>
EOF
browse 600 | sed 's/&amp;/\&/g; s/%/\\x/g' >probed
mapfile -t lines < <(printf '%b\n' "$(<probed)")
expect "the page" "primcheck: INCOMPLETE
INCOMPLETE
n from 65 to 100, only on cuda:0
$hostile
$hostile
1
$hostile
$hostile
$hostile
2 scripts, 0 resources
dead links: 0
wrong from 0.75
bars: true
fits: true" "$(printf '%s\n' "${lines[@]:0:14}")"

eval "set -- ${lines[14]}"
expect "the copied command" "$program|run|--backend|cuda|--device|0|--modules|$hostile|--subject|$hostile|--case" \
    "$(IFS='|' && echo "${*:1:11}")"
test ! -e ran

mkdir signed
cat >signed/qualification.json <<'EOF'
{"format": "primcheck-qualification", "version": 1, "backend": "cuda", "started": "noon",
 "parts": [{"folder": "regressions-jit", "suite": "regressions", "jit": true}],
 "devices": [{"index": 0, "model": "NVIDIA H100 80GB HBM3", "driver": "580.178.04 (CUDA 13.0)", "host": "node7",
              "architecture": "sm_90", "pci": "0000:00:06.0", "uuid": "GPU-01234567-89ab-cdef-0123-456789abcdef"}]}
EOF
"$program" report signed >log || true
sed 's/@media print/@media all/' signed/report.html - >probe.html <<'EOF'
<script>
const cut = [...document.querySelectorAll(".scroll")].filter(table => table.scrollWidth > table.clientWidth);
document.body.textContent = `\n${cut.length} tables cut off\n${document.querySelector("#signature p").innerText}\n`;
</script>
EOF
# A4 within its margins is some 700 pixels wide.
expect "the printed qualification" "0 tables cut off
INCOMPLETE: the qualification of noon, on node7, with driver 580.178.04 (CUDA 13.0)" "$(browse 700)"
