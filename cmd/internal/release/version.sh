#!/bin/sh
# Prints the version of the source tree in the current directory. See docs/install.md.
set -eu

# Without this test, git would describe a repository that an export was unpacked in.
if [ -e .git ]; then
	described=$(git describe --tags --match 'v[0-9]*' --always --dirty)
else
	# git archive fills these in, the first since git 2.35.
	described='$Format:%(describe:tags,match=v[0-9]*)$'
	case $described in v*) ;; *) described='$Format:%h$' ;; esac
fi

case $described in
v*) echo "$described" | sed -E 's/^v//; s/-([0-9]+)-(g[0-9a-f]+)/+\1.\2/; s/(\+.*)-dirty$/\1.dirty/; s/-dirty$/+dirty/' ;;
[0-9a-f]*) echo "0.0.0+g$described" | sed 's/-dirty$/.dirty/' ;;
*) echo 0.0.0+unknown ;;
esac
