-- What a user's configuration may call. None of it has to be.

local M = {}

--- Sets options. It is the same as setting vim.g.git_ws.
---@param options? table
function M.setup(options)
  vim.g.git_ws = options
end

--- A part for a status line, such as "2 waiting, 1 working". It reads nothing, and holds no stored text.
---@return string
function M.status()
  local repo = require('git-ws.repo').all[vim.b.git_ws_root]
  local state, parts = repo and repo:workspace() and repo.state, {}
  if state then
    for _, count in ipairs({
      { state.waiting, 'waiting' },
      { state.counts.working, 'working' },
      { state.counts.todo, 'queued' },
    }) do
      parts[#parts + 1] = count[1] > 0 and ('%d %s'):format(count[1], count[2]) or nil
    end
  end
  return table.concat(parts, ', ')
end

return M
