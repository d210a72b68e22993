# fish means to hand `git ws` over to the completion of git-ws, but 3.6.0 does not.
complete -c git -f -n '__fish_git_using_command ws' -a '(__fish_git_complete_custom_command ws)'
