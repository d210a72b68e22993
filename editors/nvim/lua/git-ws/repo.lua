-- A working tree, and the one server that it has once it needs one.

local Rpc = require('git-ws.rpc')
local config = require('git-ws.config')
local text = require('git-ws.text')

---@class gitws.Repo
---@field root string
---@field state? gitws.State
---@field at? string The heading that was shown last, from which the walk goes on.
---@field failure? string Why there is no server. Only a command tries again.
---@field package rpc? gitws.Rpc
---@field private waiting? fun(failure: string?)[] Those who wait for the server to start.
---@field private stop_looking? fun()
local Repo = { protocol = 1 }
Repo.__index = Repo

---@type table<string, gitws.Repo>
Repo.all = {}

--- Finds the working tree that a file or a directory is in. It starts nothing.
---@param path string
---@return gitws.Repo?
function Repo.around(path)
  local marker = vim.fs.find('.git', { path = path, upward = true })[1]
  local root = marker and vim.uv.fs_realpath(vim.fs.dirname(marker))
  if root and not Repo.all[root] then
    Repo.all[root] = setmetatable({ root = root }, Repo)
  end
  return root and Repo.all[root]
end

--- Finds the working tree of a buffer's file, and the file's path from its top.
---@param buf integer
---@return gitws.Repo? repo
---@return string? path
function Repo.of_file(buf)
  local name = vim.api.nvim_buf_get_name(buf)
  local directory = vim.bo[buf].buftype == '' and name ~= '' and vim.uv.fs_realpath(vim.fs.dirname(name))
  if not directory then
    return nil
  end
  local file = vim.uv.fs_realpath(name) or vim.fs.joinpath(directory, vim.fs.basename(name))
  local repo = Repo.around(vim.fs.dirname(file))
  local path = repo and file:sub(#repo.root + 2):gsub('\\', '/')
  if path and not vim.startswith(path, '.git/') then
    return repo, path
  end
  return repo
end

--- The working tree that a command means: the current buffer's, or else the current directory's.
---@return gitws.Repo?
function Repo.current()
  return Repo.all[vim.b.git_ws_root] or Repo.of_file(0) or Repo.around(vim.fn.getcwd())
end

--- Connects as soon as the repository has a workspace.
function Repo:notice()
  if not (self.rpc or self.failure or self.stop_looking) then
    self.stop_looking = require('git-ws.lookout')(self.root, function()
      self:connect(function(failure)
        if failure then
          text.warn_once(failure)
        end
      end)
    end)
  end
end

---@private
---@param state gitws.State?
function Repo:update(state)
  self.state = state
  vim.api.nvim_exec_autocmds('User', { pattern = 'GitWsUpdate', modeline = false, data = { root = self.root } })
  vim.cmd.redrawstatus({ bang = true })
end

--- Ends the start of a server, one way or the other.
---@private
---@param failure string?
function Repo:started(failure)
  local waiting = self.waiting or {}
  self.waiting, self.failure = nil, failure
  if failure and self.rpc then
    self.rpc:stop(failure)
    self.rpc = nil
  end
  for _, go_on in ipairs(waiting) do
    go_on(failure)
  end
end

---@private
---@return gitws.Rpc? rpc
---@return string? failure
function Repo:spawn()
  local program = config.get().program
  if vim.fn.executable(program) == 0 then
    return nil, ('%s is not on the PATH. Install git-ws, or set vim.g.git_ws.program.'):format(program)
  end
  local rpc, failure
  rpc, failure = Rpc.start({ program, 'api' }, self.root, {
    notified = function(method, state)
      if method == 'changed' and self.rpc == rpc then
        self:update(state)
      end
    end,
    exited = function(why)
      if self.rpc == rpc and not self.waiting and vim.v.exiting == vim.NIL then
        self.rpc, self.failure = nil, ('The server has ended (%s). Any :GitWs command starts it again.'):format(why)
        self:update(nil)
        text.warn(self.failure)
      end
    end,
  })
  return rpc, failure
end

---@private
---@param go_on fun(failure: string?)
function Repo:connect(go_on)
  if self.waiting then
    return table.insert(self.waiting, go_on)
  elseif self.rpc then
    return go_on()
  elseif self.stop_looking then
    self.stop_looking()
  end
  self.waiting = { go_on }
  local rpc, failure = self:spawn()
  self.rpc = rpc
  if not rpc then
    return self:started(failure)
  end
  rpc:call('describe', { methods = false }, function(err, described)
    if err or described.protocol ~= Repo.protocol then
      local why = err and err.message or ('it has protocol %s, and not %d'):format(described.protocol, Repo.protocol)
      return self:started(('Upgrade git-ws and run "git ws setup nvim": %s.'):format(why))
    end
    rpc:call('subscribe', {}, function(refusal, state)
      self:started(refusal and refusal.message)
      self:update(state)
    end)
  end)
end

--- Calls a method, and starts the server if need be.
---@param method string
---@param params table
---@param reply gitws.Reply
function Repo:call(method, params, reply)
  self:connect(function(failure)
    if failure then
      return reply({ message = failure })
    end
    self.rpc:call(method, params, reply)
  end)
end

--- Calls a method for the user, who is told if it fails.
---@param method string
---@param params table
---@param use fun(result: any)
function Repo:ask(method, params, use)
  self:call(method, params, function(err, result)
    if err then
      return text.warn(err.message)
    end
    use(result)
  end)
end

--- The name of the workspace that is shown, if one can be read.
---@return string?
function Repo:workspace()
  return self.state and not self.state.reason and self.state.workspace or nil
end

--- Opens a file of the working tree in the current window. Its name is never part of a command.
---@param path string
---@param line integer
---@return boolean opened
function Repo:open(path, line)
  local file = vim.fs.joinpath(self.root, path)
  if vim.fn.filereadable(file) == 0 then
    return false
  end
  local buf = vim.fn.bufadd(file)
  vim.bo[buf].buflisted = true
  vim.cmd("normal! m'")
  local opened, failure = pcall(vim.cmd.buffer, buf)
  if vim.api.nvim_get_current_buf() ~= buf then
    text.warn(opened and ('%s could not be opened.'):format(path) or tostring(failure))
    return false
  end
  vim.api.nvim_win_set_cursor(0, { math.max(math.min(line, vim.api.nvim_buf_line_count(buf)), 1), 0 })
  vim.cmd('normal! ^zv')
  return true
end

--- Calls a function after each change to a workspace.
---@param react fun(repo: gitws.Repo)
function Repo.on_update(react)
  vim.api.nvim_create_autocmd('User', {
    pattern = 'GitWsUpdate',
    callback = function(event)
      local repo = Repo.all[event.data and event.data.root]
      if repo then
        react(repo)
      end
    end,
  })
end

--- Waits, for two seconds at most, until every call has its answer. It is for when Neovim quits.
function Repo.drain()
  vim.wait(2000, function()
    return not vim.iter(vim.tbl_values(Repo.all)):any(function(repo)
      return repo.rpc and repo.rpc:is_busy()
    end)
  end, 10)
end

return Repo
