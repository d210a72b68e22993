-- Shows a change or a proposal: as one patch in a tab page, or a file at a time in diff mode.

local Repo = require('git-ws.repo')
local patch = require('git-ws.patch')
local text = require('git-ws.text')

local surroundings = 12 -- The lines around a selection that tell it from others that read the same.

---@class gitws.Diff
---@field repo gitws.Repo
---@field which? table What names it to the method `file`. The work for a question has no sides.
---@field lines table<integer, gitws.PatchLine>
---@field files { path: string, old_path?: string }[]
---@field source table What its lines count in, for a selection.

local shown = {} ---@type table<integer, gitws.Diff>

local M = {}

--- The line under the cursor. In the header of a file, that is its start.
---@param diff gitws.Diff
---@return gitws.PatchLine?
local function at_cursor(diff)
  for row = vim.fn.line('.'), vim.fn.line('$') do
    if diff.lines[row] then
      return diff.lines[row]
    end
  end
end

--- Opens a tab page on a buffer.
---@param buf integer
local function in_tab(buf)
  require('git-ws.thread').close()
  vim.cmd.sbuffer({ buf, mods = { tab = vim.fn.tabpagenr() } })
end

---@param buf integer
---@param command string
local function close_with_q(buf, command)
  vim.keymap.set('n', 'q', ('<Cmd>%s<CR>'):format(command), { buffer = buf, nowait = true, desc = 'Close the diff' })
end

--- Reads one side of a file into a buffer.
---@param repo gitws.Repo
---@param which table
---@param path string
---@param side 'old'|'new'
---@param use fun(buf: integer)
local function read_side(repo, which, path, side, use)
  repo:ask('file', vim.tbl_extend('error', which, { path = path, side = side }), function(file)
    if file.binary then
      return text.warn(path .. ' is not text.')
    end
    local buf = text.scratch(repo, side .. '/' .. path)
    text.fill(buf, text.split(file.content))
    vim.bo[buf].filetype = vim.filetype.match({ filename = vim.fs.basename(path) }) or ''
    use(buf)
  end)
end

--- Puts the old side to the left of a window, with both in diff mode for as long as it is there.
---@param win integer
---@param old integer
local function compare(win, old)
  local left = vim.api.nvim_open_win(old, false, { split = 'left', win = win })
  vim.api.nvim_win_call(left, vim.cmd.diffthis)
  vim.api.nvim_win_call(win, vim.cmd.diffthis)
end

---@param files { path: string, old_path?: string }[]
---@param path string
---@return string
local function old_path(files, path)
  local file = vim.iter(files):find(function(each)
    return each.path == path
  end)
  return file and file.old_path or path
end

--- Compares the current file with its old side in the change under review. In a patch, it compares the two sides.
---@param repo gitws.Repo
function M.this(repo)
  local diff, win = shown[vim.api.nvim_get_current_buf()], vim.api.nvim_get_current_win()
  local at, _, path = diff and at_cursor(diff), Repo.of_file(0)
  if at and diff.which then
    read_side(repo, diff.which, old_path(diff.files, at.path), 'old', function(old)
      read_side(repo, diff.which, at.path, 'new', function(new)
        in_tab(new)
        compare(vim.api.nvim_get_current_win(), old)
        vim.fn.cursor(at.near, 1)
        close_with_q(old, 'tabclose')
        close_with_q(new, 'tabclose')
      end)
    end)
  elseif path then
    repo:ask('review', {}, function(review)
      read_side(repo, {}, old_path(review.files, path), 'old', function(old)
        compare(win, old)
        close_with_q(old, 'close')
      end)
    end)
  else
    text.warn('diffthis needs a file, or a line in the patch of a change or a proposal.')
  end
end

---@param diff gitws.Diff
local function open_line(diff)
  local at = at_cursor(diff)
  if at and vim.fn.filereadable(vim.fs.joinpath(diff.repo.root, at.path)) == 1 then
    vim.cmd.split()
    diff.repo:open(at.path, diff.source.side and at.old or at.near)
  elseif at then
    text.warn(at.path .. ' is not in the working tree.')
  end
end

---@param repo gitws.Repo
---@param params table Those of the method `diff`.
---@param result table
---@param is_proposal? boolean
local function show(repo, params, result, is_proposal)
  local note = result.note or table.concat(result.notes or {}, ' ')
  if result.patch == '' then
    return text.say(note ~= '' and note or 'Nothing has changed.')
  end
  local buf, lines = text.scratch(repo, 'diff'), text.split(result.patch)
  local has_sides = not params.work and not params.since
  local change = { Revspec = result.revspec, Base = result.base, Tip = result.tip }
  shown[buf] = {
    repo = repo,
    which = has_sides and { id = params.id, revspec = params.revspec } or nil,
    lines = patch.locate(lines),
    files = result.files or {},
    source = is_proposal and { side = 'proposed' } or { change = has_sides and change or nil },
  }
  text.fill(buf, lines)
  in_tab(buf)
  vim.bo[buf].filetype = 'diff'
  close_with_q(buf, 'close')
  vim.keymap.set('n', '<CR>', function()
    open_line(shown[buf])
  end, { buffer = buf, desc = 'Open this line' })
  vim.keymap.set('n', 'd', '<Plug>(git-ws-diffthis)', { buffer = buf, nowait = true })
  vim.keymap.set({ 'n', 'x' }, 'c', '<Plug>(git-ws-raise)', { buffer = buf, nowait = true })
  vim.api.nvim_create_autocmd('BufWipeout', {
    buffer = buf,
    callback = function()
      shown[buf] = nil
    end,
  })
  text.say(note ~= '' and note or '<CR> opens the line, d shows both sides, c raises a subject, q closes.')
end

--- Shows the change of a revspec, or else the one under review.
---@param repo gitws.Repo
---@param revspec? string
function M.of_change(repo, revspec)
  local params = { revspec = revspec, review = not revspec or nil }
  repo:ask('diff', params, function(result)
    show(repo, params, result)
  end)
end

--- Shows a heading's proposal, its work or its change. With none of those, it shows what has changed in its files.
---@param repo gitws.Repo
---@param heading gitws.Heading
function M.of_heading(repo, heading)
  local params = { id = heading.id, work = not heading.proposal and heading.work and true or nil }
  repo:call('diff', params, function(err, result)
    if not err then
      return show(repo, params, result, heading.proposal ~= nil)
    elseif not err.data or err.data.reason ~= 'no change' then
      return text.warn(err.message)
    end
    params = { id = heading.id, since = true }
    repo:ask('diff', params, function(since)
      show(repo, params, since)
    end)
  end)
end

--- The code on some rows of the current buffer as it is drawn, if that is a patch. It keeps to the first file.
---@param first integer
---@param last integer
---@return table? selection
function M.selection(first, last)
  local diff = shown[vim.api.nvim_get_current_buf()]
  local start = diff and diff.lines[first]
  if not start then
    return nil
  end
  local function take(from, to)
    local taken = {}
    for row = from, to do
      local at = diff.lines[row]
      taken[#taken + 1] = at and at.text and at.path == start.path and { old = at.old, new = at.new, text = at.text }
        or nil
    end
    return taken[1] and taken
  end
  local selection = vim.tbl_extend('error', diff.source, { path = start.path, lines = take(first, last) })
  if selection.lines then
    selection.before, selection.after = take(first - surroundings, first - 1), take(last + 1, last + surroundings)
  end
  local before = old_path(diff.files, start.path)
  selection.old_path = before ~= start.path and before or nil
  return selection
end

return M
