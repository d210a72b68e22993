#!/bin/sh
# install.sh install|uninstall PREFIX [DESTDIR]: puts what `make build share` made in place, or removes it.
set -eu
umask 022

prefix=${2%/}
case $prefix in
'~' | '~/'*) prefix=$HOME${prefix#'~'} ;; # Only some shells expand PREFIX=~/dir.
esac
root=${3-}$prefix

remove_share() {
	rm -rf "$root/share/doc/git-ws" "$root/share/git-ws/editors"
	rm -f "$root/share/man/man1/git-ws.1" "$root"/share/man/man1/git-ws-*.1 \
		"$root/share/bash-completion/completions/git-ws" \
		"$root/share/fish/vendor_completions.d/git-ws.fish" "$root/share/fish/vendor_conf.d/git-ws.fish" \
		"$root/share/zsh/site-functions/_git-ws" "$root/share/zsh/site-functions/_git_ws"
}

if [ "$1" = uninstall ]; then
	rm -f "$root/bin/git-ws" "$root/bin/git-ws--serve"
	remove_share
	exit
fi

if ! mkdir -p "$root/bin" "$root/share" || [ ! -w "$root/bin" ]; then
	echo "Cannot write to $root. Name another PREFIX, or add SUDO=sudo." >&2
	exit 1
fi

# A binary is replaced by a rename: it may be running, and a hook may start it at any moment.
for binary in git-ws--serve git-ws; do
	cp "bin/$binary" "$root/bin/.$binary.new"
	chmod 755 "$root/bin/.$binary.new"
	mv -f "$root/bin/.$binary.new" "$root/bin/$binary"
done
remove_share # An older version may have had other pages.
cp -R bin/share/. "$root/share"

echo "Installed in $root."
if [ -z "${3-}" ]; then
	case :$PATH: in
	*:"$prefix/bin":*) ;;
	*) echo "Add $prefix/bin to your PATH, so that git finds git-ws and its man pages." ;;
	esac
	case ${SHELL-} in
	*/zsh) echo "To complete in zsh, have this before compinit in ~/.zshrc: fpath+=('$prefix/share/zsh/site-functions')" ;;
	esac
fi
