-- The window that shows a heading with its thread, and takes the keys of its acts.

local Repo = require('git-ws.repo')
local acts = require('git-ws.act')
local answer = require('git-ws.answer')
local config = require('git-ws.config')
local float = require('git-ws.float')
local render = require('git-ws.render')
local text = require('git-ws.text')

local namespace = vim.api.nvim_create_namespace('git-ws-thread')
local reaction = 500 -- Milliseconds that it takes to notice new words.
local usual = 2 -- The highest rank of an act that the border names.

---@class gitws.Thread
---@field repo gitws.Repo
---@field workspace? string
---@field heading gitws.Heading
---@field rows gitws.Row[]
---@field buf integer
---@field pane gitws.Pane
---@field from integer The window that it was opened from.
---@field beside? string
---@field changed_at? number

local current ---@type gitws.Thread?

local M = {}

---@param act gitws.Act
---@return string|false|nil
local function key_of(act)
  return act.params.option and tostring(act.params.option) or config.get().keys[act.action]
end

---@param thread gitws.Thread
---@return [string, string][]
local function hints(thread)
  local keys, heading, all = config.get().keys, thread.heading, {}
  local function hint(key, label)
    all[#all + 1] = key and { key, label } or nil
  end
  hint(heading.options and ('1-%d'):format(#heading.options), 'Pick')
  for _, act in ipairs(heading.acts) do
    hint((act.rank or usual) <= usual and not act.params.option and key_of(act), act.label)
  end
  hint(heading.plan and keys.comment, 'Comment')
  hint((heading.proposal or heading.work or #heading.places > 0) and keys.diff, 'Diff')
  hint(keys.close, 'Close')
  hint(keys.acts or ':q', keys.acts and 'More' or 'Close')
  return all
end

---@param thread gitws.Thread
local function draw(thread)
  thread.rows = render.thread(thread.heading, thread.beside)
  text.paint(thread.buf, namespace, thread.rows)
  thread.pane.title, thread.pane.hints = render.caption(thread.heading), hints(thread)
  float.arrange()
end

function M.close()
  local thread = current
  if thread then
    local was_inside = vim.api.nvim_win_get_config(0).relative ~= ''
    current = nil
    answer.close()
    float.close(thread.pane)
    if was_inside and vim.api.nvim_win_is_valid(thread.from) then
      vim.api.nvim_set_current_win(thread.from)
    end
  end
end

--- Reads the heading again. One that is gone stays in sight, so that a key meant for it lands on nothing else.
---@param thread gitws.Thread
---@param is_own? boolean The user has changed it, and needs no time to notice.
local function refresh(thread, is_own)
  thread.repo:call('show', { id = thread.heading.id, workspace = thread.workspace }, function(err, heading)
    if current ~= thread then
      return
    elseif err then
      thread.pane.title = err.message
      return float.arrange()
    elseif is_own then
      thread.changed_at = nil
    elseif heading.version ~= thread.heading.version then
      thread.changed_at = vim.uv.now()
    end
    thread.heading = heading
    draw(thread)
  end)
end

---@param thread gitws.Thread
---@return gitws.Done
local function after_act(thread)
  return function(err, receipt)
    if current ~= thread then
      return
    elseif receipt and receipt.next.id ~= thread.heading.id then
      return M.close()
    end
    if err and err.data and err.data.reason == 'unseen' then
      answer.has_seen(thread.heading)
    end
    refresh(thread, not err)
  end
end

---@param thread gitws.Thread
---@param act gitws.Act
local function perform(thread, act)
  if not act.ask and thread.changed_at and vim.uv.now() - thread.changed_at < reaction then
    text.warn('It changed just as you pressed that key. Read it, and press the key again.')
  elseif not (act.takes_text and answer.send_with(act)) then
    acts.run(thread.repo, vim.deepcopy(act), after_act(thread))
  end
end

---@param thread gitws.Thread
---@param key string
local function press(thread, key)
  for _, act in ipairs(thread.heading.acts) do
    if key_of(act) == key then
      return perform(thread, act)
    end
  end
  text.say(('%s does nothing on this heading.'):format(key))
end

--- Follows the place or the link under the cursor, or picks the option there.
---@param thread gitws.Thread
local function follow(thread)
  local row = thread.rows[vim.fn.line('.')]
  if row.option then
    press(thread, tostring(row.option))
  elseif row.link then
    M.show(thread.repo, row.link)
  elseif row.place then
    M.close()
    if not require('git-ws.walk').go_to(thread.repo, thread.heading, row.place) then
      text.warn(('%s is not in this checkout.'):format(row.place.path))
    end
  end
end

--- Comments on the lines of a plan that are selected, or on the one under the cursor.
---@param thread gitws.Thread
local function comment(thread)
  local ends = { vim.fn.line('v'), vim.fn.line('.') }
  local first, last = thread.rows[math.min(unpack(ends))].plan_line, thread.rows[math.max(unpack(ends))].plan_line
  vim.cmd.normal({ vim.keycode('<Esc>'), bang = true })
  if not first or not last then
    return text.say('A comment goes on the lines of a plan.')
  end
  local heading = thread.heading
  local params = { workspace = thread.workspace, id = heading.id, seen = heading.version, line = first }
  params.end_line = last > first and last or nil
  local lines = last > first and ('lines %d-%d'):format(first, last) or ('line %d'):format(first)
  perform(thread, { name = 'comment', params = params, ask = 'Comment on ' .. lines })
end

---@param thread gitws.Thread
local function map_keys(thread)
  local keys = config.get().keys
  local function map(key, what, run, modes)
    if key then
      vim.keymap.set(modes or 'n', key, function()
        run(thread, key)
      end, { buffer = thread.buf, nowait = true, desc = 'GitWs ' .. what })
    end
  end
  local own = {
    close = M.close,
    comment = comment,
    next = function()
      require('git-ws.walk').step(thread.repo, false)
    end,
    previous = function()
      require('git-ws.walk').step(thread.repo, true)
    end,
    diff = function()
      require('git-ws.diff').of_heading(thread.repo, thread.heading)
    end,
    undo = function()
      acts.send(thread.repo, { name = 'undo', params = { workspace = thread.workspace } })
    end,
    acts = function()
      acts.pick(thread.heading.acts, function(act)
        perform(thread, act)
      end)
    end,
  }
  for action, key in pairs(keys) do
    map(key, action, own[action] or press, action == 'comment' and { 'n', 'x' } or nil)
  end
  for number = 1, math.min(#(thread.heading.options or {}), 9) do
    map(tostring(number), 'option', press)
  end
  map('<CR>', 'follow', follow)
  map('<Esc>', 'close', M.close)
end

--- Opens the window at the cursor, and enters it.
---@param repo gitws.Repo
---@param heading gitws.Heading
function M.open(repo, heading)
  M.close()
  answer.close()
  local from, buf, _, beside = vim.api.nvim_get_current_win(), text.scratch(repo, heading.id), Repo.of_file(0)
  vim.bo[buf].tabstop = 4
  ---@type gitws.Thread
  local thread = {
    repo = repo,
    workspace = heading.acts[1].params.workspace,
    heading = heading,
    rows = {},
    buf = buf,
    pane = float.open('thread', buf),
    from = from,
    beside = beside,
  }
  current, repo.at = thread, heading.id
  draw(thread)
  map_keys(thread)
  vim.bo[buf].filetype = 'git-ws-thread'
  vim.api.nvim_create_autocmd('BufWipeout', {
    buffer = buf,
    callback = function()
      current = current ~= thread and current or nil
    end,
  })
end

--- Opens a heading by its id.
---@param repo gitws.Repo
---@param id string
---@param after? fun()
function M.show(repo, id, after)
  repo:ask('show', { id = id }, function(heading)
    M.open(repo, heading)
    if after then
      after()
    end
  end)
end

--- Opens the answer window under the thread: on a draft, or else on a reply.
---@param draft? gitws.Draft
function M.answer(draft)
  local thread = assert(current)
  if draft then
    local params = vim.tbl_extend('force', draft.params, { seen = thread.heading.version })
    params.text = nil
    return answer.open(thread.repo, { name = draft.name, params = params, ask = 'Draft' }, after_act(thread), draft)
  end
  for _, act in ipairs(thread.heading.acts) do
    if act.action == 'answer' then
      return perform(thread, act)
    end
  end
end

--- The heading that is open, if one is.
---@return gitws.Heading?
function M.heading()
  return current and current.heading
end

Repo.on_update(function(repo)
  if current and current.repo == repo and repo.state then
    refresh(current)
  end
end)

-- Like any preview it closes when it is left. It stays for a picker, and while an answer is being put together.
vim.api.nvim_create_autocmd('WinEnter', {
  callback = vim.schedule_wrap(function()
    if current and vim.api.nvim_win_get_config(0).relative == '' and not answer.is_open() then
      M.close()
    end
  end),
})

return M
