-- Lays a heading out as lines. It touches no window.

local text = require('git-ws.text')

---@class gitws.Row
---@field chunks gitws.Chunk[]
---@field place? gitws.Place Where it leads.
---@field link? string The heading that it leads to.
---@field option? integer
---@field plan_line? integer

local M = {}

local diff_groups = { ['+'] = 'GitWsAdded', ['-'] = 'GitWsRemoved', ['@'] = 'GitWsMuted' }

---@param status string?
---@return string
local function drift(status)
  return (status == 'changed' or status == 'gone') and (' (%s)'):format(status) or ''
end

--- A person without their address.
---@param by string
---@return string
local function name(by)
  return (by:gsub(' <.*>$', ''))
end

--- A heading on one line.
---@param heading gitws.Heading
---@param status? string What has become of its place.
---@return string
function M.summary(heading, status)
  local replies = #heading.thread > 0 and (' [%d]'):format(#heading.thread) or ''
  return text.line(('%s: %s%s%s'):format(heading.label, heading.title, replies, drift(status)))
end

---@param rows gitws.Row[]
---@param ... gitws.Chunk
---@return gitws.Row
local function add(rows, ...)
  local row = { chunks = { ... } }
  for _, chunk in ipairs(row.chunks) do
    chunk[1] = text.line(chunk[1])
  end
  table.insert(rows, row)
  return row
end

---@param rows gitws.Row[]
---@param part gitws.Heading|gitws.Entry
---@param indent string
local function add_body(rows, part, indent)
  for _, line in ipairs(part.body) do
    local intention, words = line:match('^(%S+) :: (.*)')
    if intention then
      add(rows, { indent .. intention .. ': ', 'GitWsMuted' }, { words })
    else
      add(rows, { indent .. line })
    end
  end
  for _, line in ipairs(part.other or {}) do
    add(rows, { indent .. line, 'GitWsMuted' })
  end
end

---@param rows gitws.Row[]
---@param heading gitws.Heading
local function add_words(rows, heading)
  add_body(rows, heading, '')
  for number, option in ipairs(heading.options or {}) do
    add(rows, { number .. ' ', 'GitWsKey' }, { option }).option = number
  end
end

---@param rows gitws.Row[]
---@param heading gitws.Heading
local function add_thread(rows, heading)
  local commented = {}
  for _, comment in ipairs(heading.plan and heading.plan.comments or {}) do
    commented[comment.id] = (' on line %d'):format(comment.line)
  end
  for _, entry in ipairs(heading.thread) do
    add(rows, { name(entry.by) .. (commented[entry.id] or '') .. ': ', 'GitWsAuthor' }, { entry.text })
    add_body(rows, entry, '  ')
  end
end

---@param rows gitws.Row[]
---@param code string
---@param is_diff boolean
---@param place? gitws.Place
local function add_code(rows, code, is_diff, place)
  for _, line in ipairs(text.split(code)) do
    add(rows, { '  ' .. line, is_diff and diff_groups[line:sub(1, 1)] or nil }).place = place
  end
end

--- Whether a place is in the file that the window is over, as it was.
---@param place gitws.Place
---@param beside? string
---@return boolean
local function is_in_sight(place, beside)
  return place.now ~= nil and place.now.path == beside and not place.side and drift(place.now.status) == ''
end

--- The code is left out if it stands beside the window, as it was.
---@param rows gitws.Row[]
---@param place gitws.Place
---@param beside? string
local function add_place(rows, place, beside)
  local now = place.now or { path = place.path, line = place.line, status = 'same' }
  local is_beside = is_in_sight(place, beside)
  local where = now.path .. (now.line > 0 and ':' .. now.line or '') .. drift(now.status)
  add(rows, { where, 'GitWsPlace' }, { place.caption ~= '' and ' ' .. place.caption or '' }).place = place
  if not is_beside and place.excerpt and (place.excerpt.kind == 'hunk' or place.excerpt.kind == 'source') then
    add_code(rows, place.excerpt.text, place.excerpt.kind == 'hunk', place)
  end
end

--- All of a heading, for its window.
---@param heading gitws.Heading
---@param beside? string The path of the file that the window is over.
---@return gitws.Row[]
function M.thread(heading, beside)
  local rows = {} ---@type gitws.Row[]
  local function gap(wanted)
    if wanted then
      add(rows)
    end
  end
  add(rows, { heading.title, 'GitWsTitle' })
  add_words(rows, heading)
  for _, id in ipairs(heading.links) do
    add(rows, { 'see ', 'GitWsMuted' }, { id, 'GitWsPlace' }).link = id
  end
  for _, address in ipairs(heading.addresses or {}) do
    add(rows, { address.url, 'GitWsPlace' }, { ' ' .. address.caption })
  end
  local places = heading.places
  if #places == 1 and places[1].caption == '' and is_in_sight(places[1], beside) then
    places = {}
  end
  gap(#places > 0)
  for _, place in ipairs(places) do
    add_place(rows, place, beside)
  end
  gap(heading.plan or heading.proposal)
  for number, line in ipairs(heading.plan and text.split(heading.plan.text or '') or {}) do
    local group = vim.startswith(line, '#') and 'GitWsTitle' or nil
    add(rows, { ('%3d '):format(number), 'GitWsMuted' }, { line, group }).plan_line = number
  end
  if heading.proposal then
    add_code(rows, heading.proposal.patch, true)
  end
  gap(#heading.thread > 0)
  add_thread(rows, heading)
  return rows
end

--- A heading's words, as virtual lines under its code.
---@param heading gitws.Heading
---@param status string
---@param group string
---@param width integer Virtual lines do not wrap by themselves.
---@return gitws.Chunk[][]
function M.inline(heading, status, group, width)
  local rows = {} ---@type gitws.Row[]
  add(rows, { M.summary(heading, status), group })
  add_words(rows, heading)
  add_thread(rows, heading)
  local bar, lines = '  │ ', {}
  for _, row in ipairs(rows) do
    local used = 0
    table.insert(lines, { { bar, group } })
    for _, chunk in ipairs(row.chunks) do
      for word in chunk[1]:gmatch(' *[^ ]+ *') do
        local cells = vim.api.nvim_strwidth(word)
        if used > 0 and used + cells > width - #bar then
          used = 0
          table.insert(lines, { { bar, group } })
        end
        used = used + cells
        table.insert(lines[#lines], { word, chunk[2] })
      end
    end
  end
  return lines
end

--- What a heading is and whose, for the border of its window.
---@param heading gitws.Heading
---@return string
function M.caption(heading)
  local parts = vim.list_extend({ heading.label }, heading.marks or {})
  if heading.by ~= '' and not vim.list_contains(parts, 'from ' .. name(heading.by)) then
    table.insert(parts, 'by ' .. name(heading.by))
  end
  return table.concat(vim.list_extend(parts, { heading.id }), ' · ')
end

return M
