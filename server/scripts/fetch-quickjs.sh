#!/usr/bin/env bash
# Unpacks the source of QuickJS into build/quickjs, unless it is there. Debian 12 has no package of
# it, so apt fetches and verifies Debian 13's source package, by a list of sources of our own. That
# needs no root, and changes nothing on the system.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
[[ ! -f build/quickjs/quickjs.c ]] || exit 0

work=$PWD/build/quickjs-download
rm -rf "$work"
mkdir -p "$work"/{lists/partial,cache,source}
# shellcheck disable=SC2016 # apt fills in the field.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
  "${mirror:-http://deb.debian.org/debian} trixie main" >"$work/sources.list"
apt=(apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/dev/null
  -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" -o APT::Sandbox::User="$(id -un)")
"${apt[@]}" update
(cd "$work" && "${apt[@]}" source --download-only quickjs)
tar -xf "$work"/quickjs_*.orig.tar.xz -C "$work/source" --strip-components 1 --no-same-owner
rm -rf build/quickjs
mv "$work/source" build/quickjs
rm -r "$work"
