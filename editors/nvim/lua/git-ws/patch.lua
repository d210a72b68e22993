-- Says which line of which file each line of a patch is.

---@class gitws.PatchLine
---@field path string
---@field old? integer Its number on the old side, if it is there.
---@field new? integer
---@field near integer The line of the new side that it is at, or just above.
---@field text? string Its code. A header has none.

local M = {}

local escapes = { a = '\a', b = '\b', f = '\f', n = '\n', r = '\r', t = '\t', v = '\v' }

--- Reads the name in a `---` or `+++` line, which git may have quoted. /dev/null is no name.
---@param name string
---@return string?
local function path_in(name)
  local quoted = name:match('^"(.*)"')
  if not quoted then
    return name:match('^[ab]/([^\t]*)')
  end
  name = quoted:gsub('\\(.)(%d?%d?)', function(first, rest)
    local octal = #rest == 2 and tonumber(first .. rest, 8)
    return octal and string.char(octal % 256) or (escapes[first] or first) .. rest
  end)
  return name:match('^[ab]/(.*)')
end

--- A hunk's counts say where it ends, so code that looks like a header is still code.
---@param lines string[]
---@return table<integer, gitws.PatchLine> by_row
function M.locate(lines)
  local located, path = {}, nil
  local old, new, old_left, new_left = 0, 0, 0, 0
  for row, line in ipairs(lines) do
    local mark = line:sub(1, 1)
    if path and (old_left > 0 or new_left > 0) and mark ~= '\\' then
      local at = { path = path, near = math.max(new, 1), text = line:sub(2) }
      if mark ~= '+' then
        at.old, old, old_left = old, old + 1, old_left - 1
      end
      if mark ~= '-' then
        at.new, new, new_left = new, new + 1, new_left - 1
      end
      located[row] = at
    elseif vim.startswith(line, '--- ') then
      path = path_in(line:sub(5))
    elseif vim.startswith(line, '+++ ') then
      path = path_in(line:sub(5)) or path
      located[row] = path and { path = path, near = 1 }
      located[row - 1] = located[row]
    elseif path then
      local old_start, old_count, new_start, new_count = line:match('^@@ %-(%d+),?(%d*) %+(%d+),?(%d*) @@')
      if old_start then
        old, new = tonumber(old_start) or 0, tonumber(new_start) or 0
        old_left, new_left = tonumber(old_count) or 1, tonumber(new_count) or 1
        located[row] = { path = path, near = math.max(new, 1) }
      end
    end
  end
  return located
end

return M
