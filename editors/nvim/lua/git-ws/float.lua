-- Stacks the thread window and the answer window beside the cursor's line.

local text = require('git-ws.text')

---@class gitws.Pane
---@field win integer
---@field buf integer
---@field title string
---@field hints [string, string][] Keys and what they do. The last is shown even where the others do not fit.

local widest, answer_height, border = 88, 5, 2
local panes = {} ---@type { thread?: gitws.Pane, answer?: gitws.Pane }
local anchor = { win = 0, row = 0, column = 0 } -- The line's window, and the screen cell at its start, from 0.

local M = {}

---@param pane gitws.Pane?
---@return gitws.Pane?
local function if_open(pane)
  return pane and vim.api.nvim_win_is_valid(pane.win) and pane or nil
end

---@param hints [string, string][]
---@param width integer
---@return table[] chunks
local function footer(hints, width)
  local function cells(hint)
    return vim.fn.strdisplaywidth(hint[1] .. hint[2]) + 3
  end
  local chunks, room = {}, width - cells(hints[#hints])
  for i, hint in ipairs(hints) do
    room = room - cells(hint)
    if room >= 0 or i == #hints then
      vim.list_extend(
        chunks,
        { { ' ' .. hint[1], { 'FloatBorder', 'GitWsKey' } }, { ' ' .. text.line(hint[2]) .. ' ', 'FloatBorder' } }
      )
    end
  end
  return chunks
end

local function anchor_at_cursor()
  local window = vim.fn.getwininfo(vim.api.nvim_get_current_win())[1]
  local top, left = unpack(vim.api.nvim_win_get_position(0))
  anchor = { win = window.winid, row = top + window.winbar + vim.fn.winline() - 1, column = left + window.textoff }
end

--- Scrolls the line up by some rows, as far as leaves a little code above it.
---@param rows integer
local function make_room(rows)
  vim.api.nvim_win_call(anchor.win, function()
    local cursor = vim.api.nvim_win_get_cursor(0)
    rows = math.min(rows, vim.fn.winline() - 1 - math.max(vim.fn.eval('&scrolloff'), 2))
    if rows > 0 then
      vim.cmd.normal({ rows .. vim.keycode('<C-e>'), bang = true })
      vim.api.nvim_win_set_cursor(0, cursor)
      anchor_at_cursor()
    end
  end)
end

--- Sizes and places the windows: below the line, else above it, else over it.
function M.arrange()
  local thread, answer = if_open(panes.thread), if_open(panes.answer)
  local width = math.max(math.min(widest, vim.o.columns - anchor.column - border), math.min(40, vim.o.columns - border))
  local screen = vim.o.lines - vim.o.cmdheight - 1
  local for_answer, wanted = answer and answer_height + border or 0, 0
  if thread then
    vim.api.nvim_win_set_config(thread.win, { width = width })
    wanted = vim.api.nvim_win_text_height(thread.win, {}).all + border
  end
  local enough = for_answer + math.min(wanted, 10)
  if math.max(screen - anchor.row - 1, anchor.row) < enough and vim.api.nvim_win_is_valid(anchor.win) then
    make_room(for_answer + wanted - (screen - anchor.row - 1))
  end
  local below, above = screen - anchor.row - 1, anchor.row
  local room = below >= enough and below or above >= enough and above or screen
  local for_thread = thread and math.max(math.min(wanted, room - for_answer), 1 + border) or 0
  local row = below >= enough and anchor.row + 1 or (above >= enough and above or screen) - for_thread - for_answer

  ---@param pane gitws.Pane?
  ---@param height integer
  local function place(pane, height)
    if pane then
      vim.api.nvim_win_set_config(pane.win, {
        relative = 'editor',
        row = math.max(row, 0),
        col = anchor.column,
        width = width,
        height = height - border,
        title = { { ' ' .. text.shorten(pane.title, width - 2) .. ' ', { 'FloatBorder', 'FloatTitle' } } },
        footer = footer(pane.hints, width),
      })
      row = row + height
    end
  end
  place(thread, for_thread)
  place(answer, for_answer)
end

--- Opens one of the two windows on a buffer, and enters it. The first to open fixes where both stand.
---@param role 'thread'|'answer'
---@param buf integer
---@return gitws.Pane
function M.open(role, buf)
  if not if_open(panes.thread) and not if_open(panes.answer) then
    vim.cmd.redraw()
    anchor_at_cursor()
  end
  local chosen = vim.fn.exists('&winborder') == 1 and not vim.list_contains({ '', 'none', 'shadow' }, vim.o.winborder)
  local win = vim.api.nvim_open_win(buf, true, {
    relative = 'editor',
    row = 0,
    col = 0,
    width = 1,
    height = 1,
    style = 'minimal',
    border = not chosen and 'rounded' or nil, -- The keys are in the border, so there must be one.
  })
  for option, value in pairs({ wrap = true, linebreak = true, breakindent = true, foldenable = false, diff = false }) do
    vim.api.nvim_set_option_value(option, value, { win = win, scope = 'local' })
  end
  panes[role] = { win = win, buf = buf, title = '', hints = { { ':q', 'close' } } }
  return panes[role]
end

---@param pane gitws.Pane
function M.close(pane)
  if if_open(pane) then
    vim.api.nvim_win_close(pane.win, true)
  end
end

--- A file that is opened in one of the windows, as by :edit or a picker, belongs in the window behind.
local function hand_over()
  for _, pane in pairs(panes) do
    local buf = if_open(pane) and vim.api.nvim_win_get_buf(pane.win)
    if buf and buf ~= pane.buf and vim.api.nvim_win_is_valid(anchor.win) then
      local cursor = vim.api.nvim_win_get_cursor(pane.win)
      vim.api.nvim_win_set_buf(anchor.win, buf)
      vim.api.nvim_win_set_cursor(anchor.win, cursor)
      vim.api.nvim_set_current_win(anchor.win)
      M.close(pane)
    end
  end
end

vim.api.nvim_create_autocmd('BufWinEnter', { callback = vim.schedule_wrap(hand_over) })
vim.api.nvim_create_autocmd('VimResized', { callback = M.arrange })

return M
