-- JSON-RPC with one `git ws api` process, one message to a line.

---@class gitws.Error
---@field message string
---@field data? { reason?: string }

---@alias gitws.Reply fun(err: gitws.Error?, result: any)

---@class gitws.Handlers
---@field notified fun(method: string, params: any)
---@field exited fun(why: string)

---@class gitws.Rpc
---@field private process vim.SystemObj
---@field private handlers gitws.Handlers
---@field private pending table<integer, gitws.Reply>
---@field private last_id integer
---@field private unanswered integer The calls whose reply has yet to run.
---@field private partial string[] The start of a line whose end has not come.
---@field private ended? string Why the server is gone.
local Rpc = {}
Rpc.__index = Rpc

--- Starts a server. It ends by itself when Neovim does, however that happens.
---@param command string[]
---@param cwd string
---@param handlers gitws.Handlers
---@return gitws.Rpc? rpc
---@return string? failure
function Rpc.start(command, cwd, handlers)
  local self = setmetatable({ handlers = handlers, pending = {}, last_id = 0, unanswered = 0, partial = {} }, Rpc)
  local options = {
    cwd = cwd,
    stdin = true,
    stdout = vim.schedule_wrap(function(_, chunk)
      self:read(chunk or '')
    end),
  }
  local on_exit = vim.schedule_wrap(function(result)
    self:finish(result)
  end)
  local started, process = pcall(vim.system, command, options, on_exit)
  if not started then
    return nil, tostring(process)
  end
  self.process = process
  return self
end

---@package
---@param chunk string
function Rpc:read(chunk)
  for i, piece in ipairs(vim.split(chunk, '\n', { plain = true })) do
    if i > 1 then
      local line = table.concat(self.partial)
      self.partial = {}
      self:receive(line)
    end
    table.insert(self.partial, piece)
  end
end

---@private
---@param line string
function Rpc:receive(line)
  local parsed, message = pcall(vim.json.decode, line, { luanil = { object = true, array = true } })
  if not parsed or type(message) ~= 'table' then
    self:stop('it printed something that is not JSON-RPC')
  elseif message.method then
    vim.schedule(function()
      self.handlers.notified(message.method, message.params)
    end)
  else
    -- A message that the server could not read, such as a huge one, is refused with no id. That is the oldest.
    local id = message.id or vim.iter(vim.tbl_keys(self.pending)):fold(math.huge, math.min)
    self:answer(id, message.error, message.result)
  end
end

--- Each reply runs on its own, so that a fault in one loses no other.
---@private
---@param id number
---@param err gitws.Error?
---@param result any
function Rpc:answer(id, err, result)
  local reply = self.pending[id]
  self.pending[id] = nil
  if reply then
    vim.schedule(function()
      self.unanswered = self.unanswered - 1
      reply(err, result)
    end)
  end
end

---@package
---@param result vim.SystemCompleted
function Rpc:finish(result)
  local said = (result.stderr or ''):match('[^\n]+')
  self.ended = self.ended or said or ('exit code %d, signal %d'):format(result.code, result.signal)
  self.handlers.exited(self.ended)
  for id in pairs(self.pending) do
    self:answer(id, { message = 'git ws api has ended: ' .. self.ended, data = { reason = 'ended' } })
  end
end

---@param method string
---@param params table
---@param reply gitws.Reply
function Rpc:call(method, params, reply)
  if self.ended then
    return reply({ message = 'git ws api has ended: ' .. self.ended, data = { reason = 'ended' } })
  end
  self.last_id, self.unanswered = self.last_id + 1, self.unanswered + 1
  self.pending[self.last_id] = reply
  local message = { jsonrpc = '2.0', id = self.last_id, method = method, params = next(params) and params or nil }
  self.process:write(vim.json.encode(message) .. '\n')
end

---@return boolean
function Rpc:is_busy()
  return self.unanswered > 0
end

--- Closes the server's input, at which it ends.
---@param why string
function Rpc:stop(why)
  if not self.ended then
    self.ended = why
    self.process:write(nil)
  end
end

return Rpc
