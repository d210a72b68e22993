-- The window in which the text of an act is typed. Writing its buffer sends it, and closing it keeps a draft.

local Keeper = require('git-ws.draft')
local Repo = require('git-ws.repo')
local acts = require('git-ws.act')
local float = require('git-ws.float')
local text = require('git-ws.text')

---@class gitws.Answer
---@field repo gitws.Repo
---@field act gitws.Act
---@field done? gitws.Done
---@field buf integer
---@field pane gitws.Pane
---@field keeper gitws.Keeper
---@field focused boolean
---@field sending? boolean
---@field sent? string

local current ---@type gitws.Answer?

local M = {}

---@param answer gitws.Answer
---@return string
local function typed_in(answer)
  local typed = table.concat(vim.api.nvim_buf_get_lines(answer.buf, 0, -1, true), '\n')
  return typed:find('%S') and typed ~= answer.sent and typed or ''
end

--- The text that an act starts with, such as the words to reword, is no draft.
---@param answer gitws.Answer
---@return string
local function draft_in(answer)
  local typed = typed_in(answer)
  return typed ~= answer.act.params.text and typed or ''
end

---@param typed string
local function rescue(typed)
  vim.fn.setreg('"', vim.split(typed, '\n'))
  text.warn('Your text is in no draft. It is in the unnamed register: p puts it.')
end

--- The draft is saved first, so that a refusal loses nothing, and no save comes after the act has removed it.
---@param answer gitws.Answer
---@param act gitws.Act
local function send(answer, act)
  local typed = typed_in(answer)
  if answer.sending then
    return
  elseif typed == '' then
    return text.warn('There is no text to send. :q closes the window.')
  end
  answer.sending, vim.bo[answer.buf].modified = true, false
  answer.keeper:keep(typed, function(kept)
    acts.send(answer.repo, act, typed, function(err, receipt)
      answer.sending = false
      if not err then
        answer.sent = typed
      end
      if current ~= answer then
        if err and not kept then
          rescue(typed)
        end
      elseif not err then
        float.close(answer.pane)
      else
        vim.bo[answer.buf].modified = true
        answer.keeper:keep(draft_in(answer))
      end
      if answer.done then
        answer.done(err, receipt)
      end
    end)
  end)
end

---@param answer gitws.Answer
local function closed(answer)
  local typed = draft_in(answer)
  current = nil
  if not answer.sending then
    answer.keeper:keep(typed, function(kept)
      if typed ~= '' and kept then
        text.say('Kept as a draft. :GitWs drafts lists them.')
      elseif typed ~= '' then
        rescue(typed)
      end
    end)
  end
  if answer.focused then
    vim.cmd.stopinsert()
  end
  vim.schedule(function()
    if vim.api.nvim_buf_is_valid(answer.buf) then
      vim.api.nvim_buf_delete(answer.buf, { force = true })
    end
    float.arrange()
  end)
end

---@param answer gitws.Answer
local function listen(answer)
  local group = vim.api.nvim_create_augroup('git-ws-answer', {})
  local function on(events, callback, buf)
    vim.api.nvim_create_autocmd(events, {
      group = group,
      buffer = buf,
      callback = function(event)
        if current == answer then
          callback(event)
        end
      end,
    })
  end
  on({ 'TextChanged', 'TextChangedI', 'TextChangedP' }, function()
    if not answer.sending then
      answer.keeper:keep(draft_in(answer))
    end
  end, answer.buf)
  on({ 'BufEnter', 'BufLeave' }, function(event)
    answer.focused = event.event == 'BufEnter'
    vim.bo[answer.buf].modified = not answer.sending and typed_in(answer) ~= '' -- So that ZZ sends it after a :wall.
  end, answer.buf)
  on('BufWriteCmd', function(event)
    if event.match ~= vim.api.nvim_buf_get_name(answer.buf) then
      text.warn('This text is sent with a plain :w, and is written to no file.')
    elseif answer.focused then -- :wall in another window must not send half an answer.
      send(answer, answer.act)
    else
      vim.bo[answer.buf].modified = false
    end
  end, answer.buf)
  on('BufWinLeave', function()
    closed(answer)
  end, answer.buf)
  on('ExitPre', function() -- A draft is no reason to refuse :qall.
    vim.bo[answer.buf].modified = false
    if not answer.sending then
      answer.keeper:keep(draft_in(answer))
    end
  end)
end

---@param repo gitws.Repo
---@param act gitws.Act
---@param done? gitws.Done
---@param draft? gitws.Draft
local function show(repo, act, done, draft)
  local buf = text.scratch(repo, act.name)
  local begun = draft and draft.params.text or act.params.text or ''
  vim.api.nvim_buf_set_lines(buf, 0, -1, true, vim.split(begun, '\n'))
  vim.bo[buf].buftype, vim.bo[buf].bufhidden, vim.bo[buf].modified = 'acwrite', 'hide', begun ~= ''
  local pane = float.open('answer', buf)
  pane.title = (act.ask or act.name) .. (draft and draft.stale and ' (it has changed since you began this draft)' or '')
  pane.hints = { { ':w', 'send' }, { ':q', 'keep as a draft' } }
  float.arrange()
  local keeper = Keeper.new(repo, act, draft)
  current = { repo = repo, act = act, done = done, buf = buf, pane = pane, keeper = keeper, focused = true }
  listen(current)
  vim.bo[buf].filetype = 'git-ws-answer'
  vim.api.nvim_win_set_cursor(pane.win, { vim.api.nvim_buf_line_count(buf), 0 })
  vim.cmd.startinsert({ bang = true })
end

--- Opens the window for an act, with its draft if it has one.
---@param repo gitws.Repo
---@param act gitws.Act
---@param done? gitws.Done
---@param draft? gitws.Draft
function M.open(repo, act, done, draft)
  M.close()
  if draft then
    return show(repo, act, done, draft)
  end
  local found, answered = nil, false
  repo:call('draft get', { name = act.name, params = act.params }, function(_, result)
    found, answered = result, true -- With no workspace there is no draft. Any other fault shows at the first save.
  end)
  -- Keys that are typed ahead are the answer's, and must not be taken for acts. So they wait for the window.
  vim.wait(3000, function()
    return answered
  end, 1)
  show(repo, act, done, found)
end

--- Closes the window, which keeps its text as a draft.
function M.close()
  if current then
    float.close(current.pane)
  end
end

---@return boolean
function M.is_open()
  return current ~= nil
end

--- Sends what has been typed on a heading with another of its acts, and reports whether there was any.
---@param act gitws.Act
---@return boolean
function M.send_with(act)
  if
    current
    and current.act.name == 'answer'
    and current.act.params.id == act.params.id
    and typed_in(current) ~= ''
  then
    send(current, act)
    return true
  end
  return false
end

--- Notes the version of a heading that the user has been told to read, so that the next :w goes through.
---@param heading gitws.Heading
function M.has_seen(heading)
  if current and current.act.params.id == heading.id then
    current.act.params.seen = heading.version
  end
end

vim.api.nvim_create_autocmd('VimLeavePre', { callback = Repo.drain })

return M
