
# This completes git-ws. zsh's own _git also calls it, with the words from `ws` on.
_git-ws() {
	emulate -L zsh # A function that is loaded under git-completion.zsh keeps its ksh emulation.
	setopt $_comp_options
	if [[ $words[1] == ws ]]; then
		local -a directory=(${opt_args[-C]:+-C} ${opt_args[-C]})
		words=(git-ws $directory "${(@)words[2,-1]}")
		(( CURRENT += $#directory ))
	fi
	__git-ws
}
compdef _git-ws git-ws

if [[ $funcstack[1] == _git-ws ]]; then
	_git-ws
fi
