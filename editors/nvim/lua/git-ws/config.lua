-- The options, read from vim.g.git_ws at each use, so that nothing has to be set up first.

---@class gitws.Config
---@field program string
---@field inline 'title'|'thread'|'none' What stands at a heading's line, beside its sign.
---@field signs { waiting: string, open: string }
---@field sign_priority integer
---@field keys table<string, string|false> The keys of the thread window, by action.

---@type gitws.Config
local defaults = {
  program = 'git-ws',
  inline = 'title',
  signs = { waiting = '?', open = '•' },
  sign_priority = 9, -- Above the signs of gitsigns, and below those of diagnostics.
  keys = {
    yes = 'y',
    no = 'n',
    answer = 'r',
    what = '?',
    settle = 't',
    later = 'm',
    pin = 'p',
    accept = 'A',
    revert = 'U',
    drop = 'x',
    undo = 'u',
    diff = 'd',
    comment = 'c',
    acts = 'a',
    next = ']w',
    previous = '[w',
    close = 'q',
  },
}

local M = {}

---@return gitws.Config
function M.get()
  return vim.tbl_deep_extend('force', defaults, type(vim.g.git_ws) == 'table' and vim.g.git_ws or {})
end

--- Says what is wrong with the user's options.
---@return string[]
function M.faults()
  local given, faults = vim.g.git_ws or {}, {}
  if type(given) ~= 'table' then
    return { 'vim.g.git_ws must be a table.' }
  end
  for name, value in pairs(given) do
    if defaults[name] == nil then
      table.insert(faults, ('vim.g.git_ws has no option "%s".'):format(name))
    elseif type(value) ~= type(defaults[name]) then
      table.insert(faults, ('vim.g.git_ws.%s must be a %s.'):format(name, type(defaults[name])))
    end
  end
  return faults
end

return M
