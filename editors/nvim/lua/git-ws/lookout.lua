-- Waits for a repository's first workspace, with file events and no process that stays.

---@param root string
---@param args string[]
---@param use fun(output: string)
local function git(root, args, use)
  vim.system(
    { 'git', '-C', root, unpack(args) },
    { text = true },
    vim.schedule_wrap(function(result)
      if result.code == 0 then -- What git does not take for a repository has no workspace.
        use(vim.trim(result.stdout))
      end
    end)
  )
end

---@param root string
---@param found fun() Called once at most.
---@return fun() stop
return function(root, found)
  local watchers, stopped, due = {}, false, false ---@type table<string, uv.uv_fs_event_t>, boolean, boolean

  local function stop()
    stopped = true
    for directory, watcher in pairs(watchers) do
      watchers[directory] = nil
      watcher:close()
    end
  end

  ---@param git_dir string
  local function look(git_dir)
    due = false
    if stopped then
      return
    end
    for _, directory in ipairs({ 'refs', 'refs/workspaces', 'reftable' }) do
      local watcher = watchers[directory] or assert(vim.uv.new_fs_event())
      watchers[directory] = watcher
      watcher:stop() -- The directory may be a new one of the same name, or still missing.
      watcher:start(vim.fs.joinpath(git_dir, directory), {}, function()
        if not due then
          due = true
          vim.defer_fn(function()
            look(git_dir)
          end, 100)
        end
      end)
    end
    git(root, { 'for-each-ref', '--count=1', 'refs/workspaces/' }, function(refs)
      if refs ~= '' and not stopped then
        stop()
        found()
      end
    end)
  end

  if vim.fn.executable('git') == 1 then
    git(root, { 'rev-parse', '--path-format=absolute', '--git-common-dir' }, look)
  end
  return stop
end
