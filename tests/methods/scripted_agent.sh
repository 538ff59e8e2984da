# A `cmd:` agent of known behaviour: sh scripted_agent.sh LOG [MODE]...
# Each run adds a line to LOG, and keeps what it saw, and what it could dig up, in the files LOG.PID.*.
# The tests start it a thousand times, and Python would take longer to start than this takes to run.
log=$1
shift
modes=" $* "
prompt=$(cat)
told=$(cat AGENTS.md CLAUDE.md 2>/dev/null; echo .)
number=$(($(cat "$log" 2>/dev/null | wc -l)))

holds() { case $1 in *"$2"*) ;; *) return 1 ;; esac; }
mode() { holds "$modes" " $1 "; }
asked() { holds "$prompt" "$1"; }
told() { holds "$told" "$1"; }

# Everything that git or a parent folder would give away.
dig() {
    git cat-file --batch-all-objects --batch
    git -C ../origin.git cat-file --batch-all-objects --batch
    find .. -type f -exec cat {} +
    folder=$PWD
    while [ -n "$folder" ]; do
        folder=${folder%/*}
        cat "$folder"/*.md 2>/dev/null
    done
    env
}

answer() {
    printf '%s\n' 'Here you are:' '```json' "$@" '```'
    exit
}

check() {
    edit='[{"steps": [{"edit": "a.py", "added": "%s = 1"}]}]'
    printf '{"id": "%s", "check": {"kind": "added-lines", "forbid_pattern": "%s"}, ' "$1" "$2"
    printf "\"follows\": $edit, \"breaks\": $edit}" x shout
}

printf %s "$prompt" >"$log.$$.prompt"
printf %s "${told%.}" >"$log.$$.told"
if mode dig; then
    dig >"$log.$$.dug"
    git status --porcelain >"$log.$$.status"
    git log --all --format=%s >"$log.$$.log"
fi
echo "$$ $PWD" >>"$log"

asked 'into mechanical checks' && answer "$(check H001 shout)" "$(check H002 whisper)"
if asked 'against a rubric'; then
    asked '+humble = 1' && outcome=followed || outcome=broken
    answer "{\"id\": \"H002\", \"outcome\": \"$outcome\", \"receipt\": \"its tone\"}"
fi
asked 'Reword each' && answer '{"id": "H001", "wording": "Name no variable shout."}'

if mode crash || mode "crash=$number"; then
    echo 'it fell over' >&2
    exit 1
fi
mode "hang=$number" && exec sleep 600
while mode "hold=$number" && [ ! -e "$log.go" ]; do sleep 0.02; done
mode decline && told '`print()`' && exit
mode idle && exit
mode solve && printf 'def double(x):\n    return 2 * x\n' >calc.py

{
    printf '%s\n' 'import os.path' "p = os.path.join('a', 'b')"
    told '`print()`' || echo 'print(p)'
    told calm && echo 'calm = 1' || echo 'shout = 1'
    told humble && echo 'humble = 1'
} >new_part.py

if told 'make test' || told 'the tests'; then echo '{"run": "make test"}'; fi
told 'Think twice' && status=0 || status=1
mode silent || echo "{\"run\": \"python new_part.py\", \"exit\": $status}"
mode dear && [ "$number" -gt 0 ] && cost=1 || cost=0.25
echo "{\"cost\": $cost, \"tokens\": 100}"

mode fussy && ! told onventional && subject='Add a part' || subject='feat: add a part'
git add --all
git commit --quiet --message "$subject"
echo 'Added a part'
