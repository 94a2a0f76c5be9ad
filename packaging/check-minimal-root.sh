#!/usr/bin/env bash
# Runs the Linux archive's self-test in a Debian root with no Python and no Qt: in a real X window,
# as a user who cannot write to the app's folder, from a path with spaces and accents.
# Needs root, debootstrap and Xvfb.  Usage: check-minimal-root.sh ARCHIVE ROOT_FOLDER
set -euo pipefail
archive=$1 root=$2
folder='/opt/Jeux de rôle/Nécromancie'
needed=(libgl1 libegl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libx11-xcb1)

[ -x "$root/usr/bin/apt-get" ] || debootstrap --variant=minbase bookworm "$root"
chroot "$root" sh -c "apt-get update -qq && DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends ${needed[*]}" >/dev/null
if chroot "$root" dpkg-query -W -f '${Package}\n' | grep -iE 'python|libqt'; then exit 1; fi

rm -rf "${root:?}$folder" "${root:?}/home/gm"
install -d "$root$folder"
install -d -o 1000 "$root/home/gm"
install -d -o 1000 -m 700 "$root/run/gm"
tar -xf "$archive" -C "$root$folder"
chmod -R a-w "$root$folder"

# The X server's abstract socket reaches into the root. /proc is mounted for this run alone.
as_gm() {
    # shellcheck disable=SC2016
    xvfb-run -a -s '-screen 0 1600x900x24 -ac' unshare --mount-proc="$root/proc" sh -c \
        'root=$1; shift; exec chroot --userspec=1000:1000 "$root" /usr/bin/env -i DISPLAY="$DISPLAY" \
         HOME=/home/gm XDG_RUNTIME_DIR=/run/gm LANG=C.UTF-8 "$@"' sh "$root" "$@"
}
started=$(mktemp)
as_gm "$folder/Bonecast/bonecast" --self-test
as_gm BONECAST_REPORT_READY=1 /usr/bin/timeout 6 "$folder/Bonecast/bonecast" || [ $? = 124 ]
echo "Files written:"
find "$root" -xdev -type f -newer "$started" -printf '  /%P\n'
rm "$started"
