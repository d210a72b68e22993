-- :checkhealth git-ws

local Repo = require('git-ws.repo')
local config = require('git-ws.config')
local text = require('git-ws.text')

local M = {}

--- Calls a method and waits for it, which only a health check may do.
---@param repo gitws.Repo
---@return gitws.Error? err
---@return { version: string, protocol: integer }? described
local function describe(repo)
  local err, described = { message = 'The server does not answer.' }, nil ---@type gitws.Error?, table?
  local answered = false
  repo:call('describe', { methods = false }, function(...)
    answered, err, described = true, ...
  end)
  vim.wait(10000, function()
    return answered
  end, 10)
  return err, described
end

---@param repo gitws.Repo
local function check_repo(repo)
  vim.health.start(text.line(vim.fn.fnamemodify(repo.root, ':~')))
  local err, described = describe(repo)
  if not described then
    return vim.health.error(text.line(assert(err).message))
  end
  vim.health.ok(text.line(('git-ws %s, protocol %d'):format(described.version, described.protocol)))
  if repo:workspace() then
    vim.health.ok(text.line(('Workspace %s: %d waiting on you'):format(repo:workspace(), repo.state.waiting)))
  elseif repo.state then
    vim.health.warn(text.line(repo.state.message))
  end
end

function M.check()
  vim.bo.modeline = false
  vim.health.start('The plug-in')
  if vim.fn.has('nvim-0.10') == 0 then
    return vim.health.error('It needs Neovim 0.10 or later.')
  end
  for _, fault in ipairs(config.faults()) do
    vim.health.error(fault, 'See :help git-ws-options')
  end
  for _, program in ipairs({ 'git', config.get().program }) do
    if vim.fn.executable(program) == 0 then
      return vim.health.error(program .. ' is not on the PATH.', 'Install it, or see :help git-ws-options')
    end
    vim.health.ok('Found ' .. vim.fn.exepath(program))
  end
  local repo = Repo.all[vim.fn.getbufvar('#', 'git_ws_root')] or Repo.current()
  if not repo then
    return vim.health.info('This is not in a git repository.')
  end
  check_repo(repo)
end

return M
