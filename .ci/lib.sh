# shellcheck shell=bash
# What the scripts in this folder share. Sourcing it moves to the top of the checkout.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Where .ci/unpack keeps the programs of newer Debian suites.
unpacked=${XDG_CACHE_HOME:-$HOME/.cache}/tickshot-ci
export PATH=$PATH:/usr/local/go/bin:$unpacked/bin CGO_ENABLED=0
# Whatever these scripts test, vet or lint includes the slow tests. A later -tags replaces this one.
export GOFLAGS="${GOFLAGS:-} -tags=slow"
unset TICKSHOT_UPDATE TICKSHOT_OUT TICKSHOT_SHARD
# The tests run tickshot ci, which must not take a workflow and its pull request for theirs.
unset "${!GITHUB_@}"

# compile_quickly is for a build that shares nothing in Go's cache with the native one. On arm64, it shares tickshot vet's.
compile_quickly() { export GOGC=400 GOFLAGS="$GOFLAGS -gcflags=all=-dwarf=false"; }

fail() {
	printf '%s\n' "$@" >&2
	exit 1
}

# gotest ARGS... is go test, except that a skipped test fails it, unless its message holds $excuse.
excuse=
gotest() {
	local status=0
	# .ci/run vets once. Here it would analyse every dependency again for each platform.
	go test -count=1 -vet=off -timeout=30m -json "$@" >"$work/events" || status=$?
	# Show each package's summary, and all output of what failed or was skipped.
	jq --slurp --join-output '
		def id: "\(.Package) \(.Test)";
		(map(select(.Test and .Action == "pass") | {key: id, value: true}) | from_entries) as $passed
		| sort_by(.Package)[] | select(.Output and ($passed[id] | not)) | .Output
		| select(test("^(=== |PASS\\n)") | not)' "$work/events"
	((status == 0)) || fail "go test $* failed"
	local skipped
	skipped=$(jq --slurp --raw-output --arg excuse "$excuse" '
		def ids(condition): map(select(.Test and condition) | "\(.Package) \(.Test)");
		(ids(.Action == "skip") - ids($excuse != "" and (.Output // "" | contains($excuse))))[]' "$work/events")
	[[ -z $skipped ]] || fail "these tests were skipped, and none may be:" "$skipped"
}

# in_each_module COMMAND... runs a command in every module that has Go files, and stops at a failure.
in_each_module() {
	local modfile module
	for modfile in $(git ls-files --cached --others --exclude-standard go.mod '*/go.mod'); do
		module=$(dirname "$modfile")
		# A folder with a go.mod is another module's.
		[[ -n $(find "$module" -mindepth 1 -type d -exec test -e '{}/go.mod' ';' -prune -o -name '*.go' -print -quit) ]] || continue
		echo "-- $module: $*"
		(
			cd "$module"
			case $module in
			internal/dev/bench*) export CGO_ENABLED=1 GOFLAGS="$GOFLAGS -tags=slow,osmesa" ;;
			# As go generate builds it: it must not need the assembly that it writes.
			raster/internal/kernelgen) export GOFLAGS="${GOFLAGS:-} -tags=purego" ;;
			esac
			"$@"
		)
	done
}
