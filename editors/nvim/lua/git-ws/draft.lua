-- Keeps the text of an act on the server as it is typed, so that it outlives Neovim.

local text = require('git-ws.text')

---@class gitws.Keeper
---@field private repo gitws.Repo
---@field private act gitws.Act
---@field private key? string
---@field private kept string What the server has.
---@field private wanted string
---@field private saving boolean
---@field private after fun(kept: boolean)[]
local Keeper = {}
Keeper.__index = Keeper

---@param repo gitws.Repo
---@param act gitws.Act
---@param draft? gitws.Draft The one that it goes on with.
---@return gitws.Keeper
function Keeper.new(repo, act, draft)
  local kept = draft and draft.params.text or ''
  local fields = { repo = repo, act = act, key = draft and draft.key, kept = kept, wanted = kept, after = {} }
  return setmetatable(fields, Keeper)
end

--- Saves a text. One save is under way at a time, and the next takes the newest text. No text removes the draft.
---@param typed string
---@param after? fun(kept: boolean)
function Keeper:keep(typed, after)
  self.wanted = typed
  self.after[#self.after + 1] = after
  if self.saving then
    return
  elseif typed == self.kept then
    return self:finish(true)
  end
  self.saving = true
  local params = vim.tbl_extend('force', self.act.params, { text = typed })
  local save = { name = self.act.name, params = params, key = self.key, replaces = self.kept }
  self.repo:call('draft save', save, function(err, draft)
    self.saving = false
    if err then
      text.warn_once('What you type is not kept as a draft. ' .. err.message)
      return self:finish(false)
    end
    self.key, self.kept = draft.key, typed
    self:keep(self.wanted)
  end)
end

---@private
---@param kept boolean
function Keeper:finish(kept)
  local waiting = self.after
  self.after = {}
  for _, after in ipairs(waiting) do
    after(kept)
  end
end

return Keeper
