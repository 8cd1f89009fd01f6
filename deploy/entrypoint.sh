#!/bin/sh
# Restarts the bot inside its container. Docker's own policies cannot tell one exit code from another, and
# wait a minute at most, while Discord resets the token of a bot that logs in 1,000 times in a day.
[ "$1" = run ] || exec lairkeeper "$@"

needs_a_person=78
first_pause=5
longest_pause=900

# In the background, because the shell handles no signal while a command runs in front.
await() {
    "$@" &
    wait "$!"
}
trap 'kill "$!"; wait "$!"; exit 0' TERM INT

pause=$first_pause
while :; do
    started=$(date +%s)
    await lairkeeper "$@"
    code=$?
    if [ "$code" -eq "$needs_a_person" ]; then
        echo "Not trying again. Mend that, then recreate this container." >&2
        await sleep infinity
        exit "$code"
    fi
    [ $(($(date +%s) - started)) -lt "$longest_pause" ] || pause=$first_pause
    echo "Starting again in $pause seconds." >&2
    await sleep "$pause"
    pause=$((pause * 2 < longest_pause ? pause * 2 : longest_pause))
done
