-- Draws the open headings at their lines in the buffers of files.

local Repo = require('git-ws.repo')
local config = require('git-ws.config')
local render = require('git-ws.render')
local text = require('git-ws.text')

local namespace = vim.api.nvim_create_namespace('git-ws')
local pause = 150 -- Milliseconds after an edit. Until then the marks move with the text by themselves.
local largest = 2 * 1024 * 1024 -- Copying more bytes than this would hold up typing.

---@class gitws.Attached
---@field repo gitws.Repo
---@field path string
---@field placed table<integer, gitws.Placed> By extmark.
---@field has_places? boolean Without any, an edit changes nothing.
---@field edits integer
---@field asking? boolean
---@field again? boolean

local attached = {} ---@type table<integer, gitws.Attached>
local inline ---@type string? What the user has toggled to.

local M = {}

---@param buf integer
---@param places gitws.Placed[]
local function draw(buf, places)
  local options, file, last = config.get(), attached[buf], vim.api.nvim_buf_line_count(buf)
  local shown = inline or options.inline
  local window = vim.fn.getwininfo(vim.fn.win_findbuf(buf)[1] or vim.fn.win_getid())[1]
  local width = window.width - window.textoff
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  file.placed = {}
  for _, placed in ipairs(places) do
    local heading = placed.heading
    local group = heading.mine and 'GitWsWaiting' or 'GitWsOpen'
    local first = math.min(math.max(placed.line, 1), last)
    local mark = vim.api.nvim_buf_set_extmark(buf, namespace, first - 1, 0, {
      sign_text = heading.mine and options.signs.waiting or options.signs.open,
      sign_hl_group = group,
      priority = options.sign_priority - (heading.mine and 0 or 1),
      hl_mode = 'combine',
      virt_text = shown == 'title' and { { ' ' .. render.summary(heading, placed.status), group } } or nil,
      virt_lines = shown == 'thread' and render.inline(heading, placed.status, group, width) or nil,
    })
    file.placed[mark] = placed
  end
end

--- Asks where the headings are now. One call is under way at a time.
---@param buf integer
local function refresh(buf)
  local file = attached[buf]
  if not file then
    return
  elseif not file.repo:workspace() then
    return draw(buf, {})
  elseif file.asking then
    file.again = true
    return
  end
  local modified, tick = vim.bo[buf].modified, vim.b[buf].changedtick
  if modified and vim.api.nvim_buf_get_offset(buf, vim.api.nvim_buf_line_count(buf)) > largest then
    return
  end
  file.asking, file.again = true, false
  local params = { path = file.path, content = modified and text.content(buf) or nil, acts = false }
  file.repo:call('places', params, function(err, result)
    file.asking = false
    if attached[buf] ~= file then
      return
    elseif err and file.repo:workspace() then
      text.warn_once(err.message)
    elseif not err then
      file.has_places = file.has_places or #result.places > 0
      if tick == vim.b[buf].changedtick then
        draw(buf, result.places)
      end
    end
    if file.again then
      refresh(buf)
    end
  end)
end

---@param buf integer
---@param file gitws.Attached
local function follow_edits(buf, file)
  local function edited()
    file.edits = file.edits + 1
    local edits = file.edits
    if file.has_places or file.asking then
      vim.defer_fn(function()
        if file.edits == edits then
          refresh(buf)
        end
      end, pause)
    end
  end
  vim.api.nvim_buf_attach(buf, false, {
    on_lines = edited,
    on_reload = edited,
    on_detach = function()
      attached[buf] = nil
    end,
  })
end

--- Maps the keys of the walk in a buffer, unless they have a meaning already.
---@param buf integer
local function map_walk(buf)
  local keys = config.get().keys
  for name, key in pairs({ next = keys.next, prev = keys.previous }) do
    if key and vim.fn.maparg(key, 'n') == '' then
      vim.keymap.set('n', key, ('<Plug>(git-ws-%s)'):format(name), { buffer = buf, desc = 'GitWs ' .. name })
    end
  end
end

--- Starts to draw in a buffer, or brings it up to date.
---@param buf integer
function M.attach(buf)
  local repo, path = Repo.of_file(buf)
  if not repo or not path then
    return
  end
  if not attached[buf] then
    attached[buf] = { repo = repo, path = path, placed = {}, edits = 0 }
    follow_edits(buf, attached[buf])
  end
  attached[buf].repo, attached[buf].path, vim.b[buf].git_ws_root = repo, path, repo.root
  repo:notice()
  if repo:workspace() then
    map_walk(buf)
  end
  refresh(buf)
end

--- Lists the headings in a buffer, each with the lines that it has at this moment.
---@param buf integer
---@return { heading: gitws.Heading, first: integer, last: integer }[]
function M.in_buffer(buf)
  local all = {}
  for _, mark in ipairs(attached[buf] and vim.api.nvim_buf_get_extmarks(buf, namespace, 0, -1, {}) or {}) do
    local placed = attached[buf].placed[mark[1]]
    local more = math.max((placed.end_line or 0) - placed.line, 0)
    table.insert(all, { heading = placed.heading, first = mark[2] + 1, last = mark[2] + 1 + more })
  end
  return all
end

--- A buffer that is out of sight catches up when it is entered.
local function refresh_visible()
  for buf in pairs(attached) do
    if #vim.fn.win_findbuf(buf) > 0 then
      M.attach(buf)
    end
  end
end

--- Chooses what stands at the lines. With no choice, it goes between titles and whole threads.
---@param choice? string
function M.toggle(choice)
  inline = choice or ((inline or config.get().inline) == 'thread' and 'title' or 'thread')
  refresh_visible()
end

Repo.on_update(refresh_visible)

return M
