#!/bin/sh
# Installs Bonecast for this user alone. `install.sh --remove` takes it away and keeps your campaigns.
set -eu

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd -P)
data=${XDG_DATA_HOME:-$HOME/.local/share}
app=$HOME/.local/lib/bonecast
link=$HOME/.local/bin/bonecast
entry=$data/applications/bonecast.desktop
icon=$data/icons/hicolor/256x256/apps/bonecast.png
type=$data/mime/packages/bonecast.xml

if [ "${1:-}" = --remove ]; then
    rm -rf "$app" "$link" "$entry" "$icon" "$type"
    echo "Bonecast is removed. Your campaigns are still there."
else
    for file in "$app" "$link" "$entry" "$icon" "$type"; do mkdir -p "$(dirname "$file")"; done
    # Copy first, so that a failure leaves the installed version whole.
    rm -rf "$app.new"
    cp -R "$here" "$app.new"
    chmod -R u+w "$app.new"
    rm -rf "$app"
    mv "$app.new" "$app"
    ln -sf "$app/bonecast" "$link"
    cp "$app/bonecast.png" "$icon"
    cp "$app/bonecast.xml" "$type"
    # A desktop entry has its own rules for quoting a path.
    program=$(printf %s "$app/bonecast" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
    { grep -v '^Exec=' "$app/bonecast.desktop"; printf 'Exec="%s" %%f\n' "$program"; } >"$entry"
    echo "Bonecast is now in your applications menu."
fi
update-desktop-database "$data/applications" 2>/dev/null || true
update-mime-database "$data/mime" 2>/dev/null || true
