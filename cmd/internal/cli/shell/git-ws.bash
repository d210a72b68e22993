# git's completion script calls this for `git ws`, having split the line into words.
_git_ws() {
	local at=${__git_cmd_idx:-1} out directive
	# All up to `ws` is the program to ask, so that git's -C holds.
	local words=("${words[*]:0:at+1}" "${words[@]:at+1:cword-at}")
	compopt +o nospace +o bashdefault 2>/dev/null # bash 3 has no compopt
	COMPREPLY=()
	__git-ws_get_completion_results
	__git-ws_process_completion_results
}
