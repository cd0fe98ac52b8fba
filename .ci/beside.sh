# shellcheck shell=bash
# Runs commands beside a script's own. Source it after lib.sh.

declare -A beside_pids=()

# beside NAME COMMAND... starts a command, and keeps its output for finish.
beside() {
	local name=$1
	shift
	# A process group of its own lets all that it starts be stopped.
	set -m
	(
		set +m
		"$@"
	) </dev/null >"$work/$name.log" 2>&1 &
	set +m
	beside_pids[$name]=$!
}

# finish NAME waits for that command, shows its output, and fails if it did.
finish() {
	local status=0
	wait "${beside_pids[$1]}" || status=$?
	unset "beside_pids[$1]"
	cat "$work/$1.log"
	((status == 0)) || fail "the step \"$1\" failed"
}

# when_idle COMMAND..., given to beside, yields the CPUs to everything else.
when_idle() {
	renice -n 19 -p "$BASHPID" >/dev/null
	"$@"
}

stop_beside() {
	local name
	for name in "${!beside_pids[@]}"; do
		# Stopping apt would leave packages half installed.
		[[ $name == packages ]] || kill -- "-${beside_pids[$name]}" 2>/dev/null || true
	done
	wait
}
trap 'stop_beside; rm -rf "$work"' EXIT
