#!/usr/bin/env bash
# Tries the Linux downloads in a Debian root with no Python and no Qt, in a real X window, as a user
# who cannot write to the app's folder. The .deb must bring all that the app needs by itself.
# Needs root, debootstrap and Xvfb.  Usage: check-minimal-root.sh DEB ARCHIVE ROOT_FOLDER
set -euo pipefail
deb=$1 archive=$2 root=$3
folder='/opt/Jeux de rôle/Nécromancie'

apt_get() { chroot "$root" env DEBIAN_FRONTEND=noninteractive apt-get -qq -y "$@" >/dev/null; }
# The X server's abstract socket reaches into the root. /proc is mounted for this run alone.
as_gm() {
    # shellcheck disable=SC2016
    xvfb-run -a -s '-screen 0 1600x900x24 -ac' unshare --mount-proc="$root/proc" sh -c \
        'root=$1; shift; exec chroot --userspec=1000:1000 "$root" /usr/bin/env -i DISPLAY="$DISPLAY" \
         HOME=/home/gm XDG_RUNTIME_DIR=/run/gm LANG=C.UTF-8 "$@"' sh "$root" "$@"
}
try() {
    as_gm "$1" --self-test
    { as_gm BONECAST_REPORT_READY=1 /usr/bin/timeout 8 "$1" || [ $? = 124 ]; } | grep -x ready
}

[ -x "$root/usr/bin/apt-get" ] || debootstrap --variant=minbase bookworm "$root"
rm -rf "${root:?}$folder" "${root:?}/home/gm"
install -d "$root$folder"
install -d -o 1000 "$root/home/gm"
install -d -o 1000 -m 700 "$root/run/gm"
tar -xf "$archive" -C "$root$folder"
chmod -R a-w "$root$folder"

cp "$deb" "$root/tmp/bonecast.deb"
apt_get update
apt_get install --no-install-recommends /tmp/bonecast.deb
if chroot "$root" dpkg --get-selections | grep -iE 'python|libqt'; then exit 1; fi

started=$(mktemp)
try /usr/bin/bonecast
try "$folder/Bonecast/bonecast"
echo "Files written:"
find "$root" -xdev -type f -newer "$started" -printf '  /%P\n'
rm "$started"

# With a desktop's tools there, the file type leads to the app.
apt_get install --no-install-recommends shared-mime-info desktop-file-utils
apt_get install --reinstall /tmp/bonecast.deb
grep -F 'application/x-bonecast:*.bonecast' "$root/usr/share/mime/globs2"
grep -F 'application/x-bonecast=bonecast.desktop' "$root/usr/share/applications/mimeinfo.cache"

apt_get purge bonecast
[ ! -e "$root/usr/lib/bonecast" ]
[ -s "$root/home/gm/.local/share/Bonecast/default.bonecast" ]
echo "Both downloads work, and removing the package keeps the campaign."
