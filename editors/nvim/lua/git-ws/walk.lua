-- Goes to what waits on the user: one heading at a time, or through the quickfix list.

local Repo = require('git-ws.repo')
local render = require('git-ws.render')
local signs = require('git-ws.signs')
local text = require('git-ws.text')
local thread = require('git-ws.thread')

---@class gitws.List
---@field repo gitws.Repo
---@field id integer The quickfix list's.
---@field method string The one that gives its headings.

local live ---@type gitws.List? The list that is kept up to date.

local M = {}

--- The line of a place. In a buffer with unsaved edits, that is the nearest of its heading's marks.
---@param buf integer
---@param heading gitws.Heading
---@param saved integer Its line in the file.
---@return integer
local function line_in(buf, heading, saved)
  local nearest
  for _, mark in ipairs(buf > 0 and vim.bo[buf].modified and signs.in_buffer(buf) or {}) do
    if mark.heading.id == heading.id and (not nearest or math.abs(mark.first - saved) < math.abs(nearest - saved)) then
      nearest = mark.first
    end
  end
  return math.max(nearest or saved, 1)
end

--- Puts the cursor on a place, and reports whether its file is here.
---@param repo gitws.Repo
---@param heading gitws.Heading
---@param place gitws.Place
---@return boolean
function M.go_to(repo, heading, place)
  local now = place.now or place
  if vim.bo.buftype == 'quickfix' then
    vim.cmd.wincmd('p')
  end
  if not repo:open(now.path, now.line) then
    return false
  end
  local line = line_in(vim.api.nvim_get_current_buf(), heading, now.line)
  vim.api.nvim_win_set_cursor(0, { math.min(line, vim.fn.line('$')), 0 })
  vim.cmd('normal! ^zv')
  return true
end

--- Opens a heading at its first place or, with none, where the cursor is.
---@param repo gitws.Repo
---@param heading gitws.Heading
function M.visit(repo, heading)
  thread.close()
  if heading.places[1] then
    M.go_to(repo, heading, heading.places[1])
  end
  thread.open(repo, heading)
end

---@param repo gitws.Repo
---@param back boolean
function M.step(repo, back)
  repo:ask('next', { id = repo.at, back = back }, function(heading)
    if vim.fn.mode():find('^[iRt]') then -- The user has begun to type, and those keys must not become acts.
      return
    elseif heading then
      M.visit(repo, heading)
    elseif repo.state and repo.state.waiting > 0 then
      text.warn('A writer waits for a permission. "git ws permit --show" prints its request.')
    else
      text.say('Nothing waits on you.')
    end
  end)
end

---@param repo gitws.Repo
---@param headings gitws.Heading[]
---@return vim.quickfix.entry[]
local function items_of(repo, headings)
  return vim.tbl_map(function(heading)
    local place = heading.places[1]
    local now = place and (place.now or place)
    local item = { text = render.summary(heading, now and now.status), user_data = { git_ws = heading.id }, valid = 1 }
    if now then
      item.bufnr = vim.fn.bufadd(vim.fs.joinpath(repo.root, now.path))
      item.lnum = line_in(item.bufnr, heading, now.line)
    end
    return item
  end, headings)
end

--- The heading of the entry under the cursor, in a quickfix window that lists headings.
---@return string? id
function M.id_under_cursor()
  local is_list = vim.fn.win_gettype() == 'quickfix'
  local item = is_list and vim.fn.getqflist({ idx = vim.fn.line('.'), items = 0 }).items[1]
  return item and type(item.user_data) == 'table' and item.user_data.git_ws or nil
end

--- Makes a new quickfix list, or fills the current one again if it has the same title, and opens its window.
---@param repo gitws.Repo
---@param title string Fixed words: the window's status line shows it.
---@param items vim.quickfix.entry[]
function M.list(repo, title, items)
  thread.close()
  vim.fn.setqflist({}, vim.fn.getqflist({ title = 0 }).title == title and 'r' or ' ', { title = title, items = items })
  vim.cmd('botright copen')
  vim.b.git_ws_root = repo.root
  if vim.fn.maparg('<CR>', 'n', false, true).buffer ~= 1 then
    vim.keymap.set('n', '<CR>', function()
      return M.id_under_cursor() and '<Cmd>GitWs thread<CR>' or '<CR>'
    end, { buffer = true, expr = true, desc = 'Go to the entry, and open its thread if it has one' })
  end
end

--- Lists headings in the quickfix window.
---@param repo gitws.Repo
---@param method 'walk'|'show'
---@param title string
function M.headings(repo, method, title)
  repo:ask(method, { acts = false }, function(listing)
    if #listing.headings == 0 then
      return text.say(method == 'walk' and 'Nothing waits on you.' or 'The workspace is empty.')
    end
    M.list(repo, title, items_of(repo, listing.headings))
    live = { repo = repo, id = vim.fn.getqflist({ id = 0 }).id, method = method }
  end)
end

Repo.on_update(function(repo)
  local list = live
  if list and list.repo == repo and repo:workspace() and vim.fn.getqflist({ id = 0 }).id == list.id then
    repo:call(list.method, { acts = false }, function(err, listing)
      if err then
        return text.warn_once(err.message)
      end
      local at = math.min(vim.fn.getqflist({ id = list.id, idx = 0 }).idx, #listing.headings)
      vim.fn.setqflist({}, 'r', { id = list.id, items = items_of(repo, listing.headings), idx = math.max(at, 1) })
    end)
  end
end)

-- Titles stand in the quickfix buffer, where :doautocmd would look for modelines.
vim.api.nvim_create_autocmd('FileType', { pattern = 'qf', command = 'setlocal nomodeline' })

return M
