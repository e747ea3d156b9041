#!/usr/bin/env bash
# postgres.sh FOLDER [PORT]
#
# Runs a PostgreSQL for tests in the foreground, with its files and its Unix socket in FOLDER:
#
#   postgres://tickproof@/postgres?host=FOLDER     the superuser, with no password
#   postgres://USER:PASSWORD@127.0.0.1:PORT/...    with PORT; the socket then needs &port=PORT
#
# The process becomes the postmaster: SIGINT stops it cleanly and SIGQUIT at once, as the death of
# its parent does. Run by root, it hands FOLDER to `nobody`, who must be able to reach it.
set -euo pipefail

fail() {
  printf 'postgres.sh: %s\n' "$*" >&2
  exit 1
}

(($# == 1 || $# == 2)) || fail "usage: postgres.sh FOLDER [PORT]"
mkdir -p "$1"
folder=$(realpath "$1")
port=${2:-}

# Debian keeps the server's programs off the PATH.
initdb=$(command -v initdb || printf '%s\n' /usr/lib/postgresql/*/bin/initdb | sort -V | tail -n 1)
[[ -x $initdb ]] || fail "PostgreSQL is not installed. Debian's package is postgresql."
programs=$(dirname "$(realpath "$initdb")")

# One setpriv does both, since a change of user clears the signal.
tied=(setpriv --pdeathsig QUIT)
if ((EUID == 0)); then
  chown nobody "$folder"
  tied+=(--reuid nobody --regid "$(id -g nobody)" --clear-groups)
fi

cd "$folder"
if [[ ! -d data ]]; then
  # Under another name, so that a cluster that was left half made is never started.
  rm -rf unfinished
  "${tied[@]}" "$programs/initdb" --pgdata unfinished --username tickproof --encoding UTF8 \
    --no-locale --auth-local trust --auth-host scram-sha-256 --no-sync >/dev/null
  mv unfinished data
fi

# A parent that died before this point would send no signal.
read -r _ _ _ parent _ <"/proc/$$/stat"
((parent == PPID)) || exit 1

# Unless FSYNC is `on`, a commit survives the death of PostgreSQL, but not that of the machine.
exec "${tied[@]}" "$programs/postgres" -D data -k "$folder" -p "${port:-5432}" \
  -h "${port:+127.0.0.1}" -c "fsync=${FSYNC:-off}" -c dynamic_shared_memory_type=mmap
