-- Puts stored text on the screen as text. It is never part of a command, a pattern or an option's value.

local M = {}

--- Makes text fit for one line of a buffer, with its control characters spelled out.
---@param text string
---@return string
function M.line(text)
  return (text:gsub('[%z\1-\8\10-\31\127]', function(char)
    return ('\\x%02x'):format(char:byte())
  end))
end

--- Splits text into lines. A last line break ends a line, and starts none.
---@param text string
---@return string[]
function M.split(text)
  return vim.split((text:gsub('\r?\n$', '')), '\r?\n')
end

--- Cuts a line down to some screen cells.
---@param text string
---@param cells integer
---@return string
function M.shorten(text, cells)
  text = M.line(text)
  if vim.fn.strdisplaywidth(text) <= cells then
    return text
  end
  text = vim.fn.strcharpart(text, 0, cells)
  while text ~= '' and vim.fn.strdisplaywidth(text) >= cells do
    text = vim.fn.strcharpart(text, 0, vim.fn.strchars(text) - 1)
  end
  return text .. '…'
end

--- Tells the user something. Mere news is cut to one line, so that it asks for no key.
--- The end of a receipt says who will hear, so the cut comes before that.
---@param message string
---@param level? integer One of vim.log.levels.
function M.say(message, level)
  message = table.concat(vim.tbl_map(M.line, M.split('git-ws: ' .. message)), '\n')
  if not level then
    local room, ending = math.max(vim.v.echospace, 40), message:match('.*( · .*)') or ''
    ending = #ending <= room / 2 and ending or ''
    message = M.shorten(message:sub(1, #message - #ending), room - #ending) .. ending
  end
  vim.notify(message, level or vim.log.levels.INFO)
end

---@param message string
function M.warn(message)
  M.say(message, vim.log.levels.WARN)
end

local warned = {} ---@type table<string, boolean>

--- Warns of a fault in something that the user did not ask for, and that may well be tried again.
---@param message string
function M.warn_once(message)
  if not warned[message] then
    warned[message] = true
    M.warn(message)
  end
end

--- Makes a buffer for stored text. It has no modelines, and is in no file, swap file or undo file.
---@param repo gitws.Repo
---@param name string
---@return integer buf
function M.scratch(repo, name)
  local buf = vim.api.nvim_create_buf(false, true)
  vim.b[buf].git_ws_root = repo.root
  vim.bo[buf].modeline = false
  vim.bo[buf].undofile = false
  vim.bo[buf].bufhidden = 'wipe'
  vim.api.nvim_buf_set_name(buf, ('git-ws://%d/%s'):format(buf, M.line(name)))
  return buf
end

--- Replaces the lines of a buffer that the user only reads.
---@param buf integer
---@param lines string[]
function M.fill(buf, lines)
  vim.bo[buf].modifiable = true
  vim.api.nvim_buf_set_lines(buf, 0, -1, true, lines)
  vim.bo[buf].modifiable = false
end

--- Fills such a buffer with rows, in their colours.
---@param buf integer
---@param namespace integer
---@param rows gitws.Row[]
function M.paint(buf, namespace, rows)
  local lines, marks = {}, {}
  for number, row in ipairs(rows) do
    local line = ''
    for _, chunk in ipairs(row.chunks) do
      marks[#marks + 1] = chunk[2] and { number - 1, #line, { end_col = #line + #chunk[1], hl_group = chunk[2] } }
        or nil
      line = line .. chunk[1]
    end
    lines[number] = line
  end
  M.fill(buf, lines)
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  for _, mark in ipairs(marks) do
    vim.api.nvim_buf_set_extmark(buf, namespace, unpack(mark))
  end
end

--- Returns a buffer's text as it would be written.
---@param buf integer
---@return string
function M.content(buf)
  local ending = vim.bo[buf].fileformat == 'dos' and '\r\n' or '\n'
  local last = (vim.bo[buf].endofline or vim.bo[buf].fixendofline) and ending or ''
  return table.concat(vim.api.nvim_buf_get_lines(buf, 0, -1, true), ending) .. last
end

return M
