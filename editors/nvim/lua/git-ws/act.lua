-- Carries out an act that the server has offered, with whatever it needs from the user first.

local text = require('git-ws.text')

local M = {}

---@alias gitws.Done fun(err: gitws.Error?, receipt: gitws.Receipt?)

--- Sends an act as it stands, and tells the user what came of it.
---@param repo gitws.Repo
---@param act gitws.Act
---@param typed? string Its text.
---@param done? gitws.Done
function M.send(repo, act, typed, done)
  repo:call(act.name, vim.tbl_extend('force', act.params, { text = typed }), function(err, receipt)
    if done then
      done(err, receipt)
    end
    if err then
      return text.warn(err.message)
    elseif act.name == 'apply' or act.name == 'revert' then
      vim.cmd.checktime()
    end
    text.say(receipt.said)
    vim.tbl_map(text.warn, receipt.warnings or {})
  end)
end

---@param repo gitws.Repo
---@param act gitws.Act
---@param done? gitws.Done
function M.run(repo, act, done)
  if act.choices then
    vim.ui.select(act.choices, { prompt = text.line(act.ask or act.name), format_item = text.line }, function(choice)
      if choice then
        M.send(repo, act, choice, done)
      end
    end)
  elseif act.ask then
    require('git-ws.answer').open(repo, act, done)
  elseif not act.confirm or vim.fn.confirm(text.line(act.confirm), '&Yes\n&No', 2) == 1 then
    M.send(repo, act, nil, done)
  end
end

--- Lets the user pick one of some acts.
---@param acts gitws.Act[]
---@param use fun(act: gitws.Act)
function M.pick(acts, use)
  local function label(act)
    return text.line(act.label)
  end
  vim.ui.select(acts, { prompt = 'Act', format_item = label }, function(act)
    if act then
      use(act)
    end
  end)
end

return M
