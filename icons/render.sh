#!/bin/sh
# Renders the SVG sources into rendered/, which is committed so that a build needs no renderer.
# Run `npm ci` in the repository first.
set -eu
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
render() { ../node_modules/.bin/tauri icon --output "$scratch" "$@" 2>"$scratch/log" || { cat "$scratch/log"; exit 1; }; }

render app.svg
for file in 32x32.png 128x128.png 128x128@2x.png icon.png icon.ico icon.icns; do
    cp "$scratch/$file" rendered/
done

for source in tray/*.svg; do
    render "$source" --png 64
    cp "$scratch/64x64.png" "rendered/tray-$(basename "$source" .svg).png"
done
