#!/usr/bin/env bash
# Builds the image named by $1 from BusyBox and this machine's Node, npm, bash, git and headless Chromium, and imports it into
# containerd. It is for a test cluster that can pull no image.
set -euo pipefail
directory=$(mktemp -d)
trap 'rm -rf "$directory"' EXIT
root=$directory/root
mkdir -p "$root"/{bin,usr/bin,usr/lib,tmp}

# copy_program SOURCE TARGET
copy_program() {
  cp -L --remove-destination "$1" "$root$2"
  ldd "$1" | grep -o '/[^ ]*' | xargs cp -L --parents -t "$root"
}

cp /bin/busybox "$root/bin/"
for applet in $(busybox --list | grep -vx busybox); do ln -s busybox "$root/bin/$applet"; done
ln -s /bin/busybox "$root/usr/bin/env"
for program in node bash git; do copy_program "$(command -v "$program")" "/bin/$program"; done
copy_program "$(git --exec-path)/git-remote-http" /bin/git-remote-http
ln -s git "$root/bin/git-upload-pack"
cp --parents "$(git --exec-path)"/git-{submodule,sh-setup,sh-i18n} "$root"
cp -r "$(dirname "$(dirname "$(readlink -f "$(command -v npm)")")")" "$root/usr/lib/npm"
ln -s /usr/lib/npm/bin/npm-cli.js "$root/bin/npm"
copy_program /usr/lib/chromium/chromium-headless-shell /bin/chromium-headless-shell
cp /usr/lib/chromium/{headless_*.pak,icudtl.dat,*snapshot*.bin,libEGL.so,libGLESv2.so,libvk_swiftshader.so,libvulkan.so.1,vk_swiftshader_icd.json} "$root/bin/"
cp -L --parents /etc/fonts/fonts.conf /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf "$root"
# NSS loads these at run time.
for library in /usr/lib/*/lib{softokn3,freeblpriv3}.so; do
  mkdir -p "$root${library%/*}"
  copy_program "$library" "$library"
done
# The terminal's addon needs this library.
cp -L --parents "$(ldconfig -p | awk '$1 == "libutil.so.1" { print $NF }')" "$root"
cp -r --parents /usr/lib/locale/C.utf8 "$root"
# The loader's cache locates the libraries that are outside its default directories.
cp --parents /etc/ld.so.cache "$root"

tar -C "$root" --owner 0 --group 0 -cf "$directory/layer.tar" .
printf '{"architecture":"%s","os":"linux","config":{"Env":["PATH=/bin"]},"rootfs":{"type":"layers","diff_ids":["sha256:%s"]}}' \
  "$(dpkg --print-architecture)" "$(openssl dgst -sha256 -r "$directory/layer.tar" | cut -c1-64)" >"$directory/config.json"
printf '[{"Config":"config.json","RepoTags":["%s"],"Layers":["layer.tar"]}]' "$1" >"$directory/manifest.json"
tar -C "$directory" -c manifest.json config.json layer.tar | ctr -n k8s.io images import - >/dev/null
