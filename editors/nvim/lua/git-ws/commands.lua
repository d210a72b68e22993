-- The subcommands of :GitWs.

local Repo = require('git-ws.repo')
local acts = require('git-ws.act')
local answer = require('git-ws.answer')
local diff = require('git-ws.diff')
local render = require('git-ws.render')
local signs = require('git-ws.signs')
local text = require('git-ws.text')
local thread = require('git-ws.thread')
local walk = require('git-ws.walk')

---@class gitws.Given
---@field words? string What follows the subcommand.
---@field first integer
---@field last integer

---@class gitws.Subcommand
---@field run fun(repo: gitws.Repo, given: gitws.Given)
---@field complete? fun(): string[]

--- Opens the heading that is named, or the one at the cursor.
---@param repo gitws.Repo
---@param given gitws.Given
---@param after? fun()
local function open_thread(repo, given, after)
  after = after or function() end
  local id = given.words or walk.id_under_cursor()
  if id then
    return repo:ask('show', { id = id }, function(heading)
      walk.visit(repo, heading)
      after()
    end)
  elseif vim.bo.filetype == 'git-ws-thread' then
    return after()
  end
  local here = vim.tbl_filter(function(mark)
    return mark.first <= given.first and given.first <= mark.last
  end, signs.in_buffer(vim.api.nvim_get_current_buf()))
  local function show(mark)
    if mark then
      thread.show(repo, mark.heading.id, after)
    end
  end
  local function label(mark)
    return render.summary(mark.heading)
  end
  if #here > 1 then
    vim.ui.select(here, { prompt = 'Thread', format_item = label }, show)
  elseif #here == 1 then
    show(here[1])
  else
    repo:ask('next', {}, function(waiting) -- With no workspace, its refusal is the better thing to say.
      text.say('No thread is at this line. ' .. (waiting and ':GitWs next goes to one.' or 'Nothing waits on you.'))
    end)
  end
end

--- Makes the subcommand for a new subject or note. Its place is taken now, as the user sees it.
---@param name 'raise'|'note'
---@param title string
---@return gitws.Subcommand
local function new_heading(name, title)
  local function run(repo, given)
    local params, where = { workspace = repo:workspace(), code = diff.selection(given.first, given.last) }, nil
    local _, path = Repo.of_file(0)
    if params.code then
      where = params.code.path
    elseif path then
      local last = given.last > given.first and given.last or nil
      params.at = { { file = vim.fs.joinpath(repo.root, path), line = given.first, end_line = last } }
      params.content = text.content(0)
      where = ('%s:%d%s'):format(path, given.first, last and '-' .. last or '')
    end
    local act = { name = name, params = params, ask = title .. (where and ' at ' .. where or '') }
    if given.words then
      return acts.send(repo, act, given.words)
    end
    thread.close()
    answer.open(repo, act)
  end
  return { run = run }
end

---@param repo gitws.Repo
local function pick_draft(repo)
  local function label(draft)
    return ('%s: %s'):format(draft.name, text.shorten(text.split(draft.params.text or '')[1], 60))
  end
  local function go_on(draft)
    local params = vim.deepcopy(draft.params)
    params.text = nil
    local function alone()
      answer.open(repo, { name = draft.name, params = params, ask = 'Draft' }, nil, draft)
    end
    if not params.id then
      return alone()
    end
    repo:call('show', { id = params.id }, function(err, heading)
      if err or heading.id ~= params.id then -- Its heading is gone, or it is on an entry.
        return alone()
      end
      walk.visit(repo, heading)
      thread.answer(draft)
    end)
  end
  repo:ask('draft list', {}, function(result)
    vim.tbl_map(text.warn, result.warnings or {})
    if #result.drafts == 0 then
      return text.say('There are no drafts.')
    end
    vim.ui.select(result.drafts, { prompt = 'Draft', format_item = label }, function(draft)
      if draft then
        go_on(draft)
      end
    end)
  end)
end

---@param repo gitws.Repo
---@param given gitws.Given
local function list_files(repo, given)
  repo:ask('review', { revspec = given.words }, function(review)
    if #review.files == 0 then
      return text.say('The change under review is empty.')
    end
    local items = vim.tbl_map(function(file)
      local stop = file.stops and file.stops[1]
      local words = ('%s +%d -%d %s'):format(file.status, file.added, file.removed, stop and stop.label or '')
      return {
        filename = vim.fs.joinpath(repo.root, file.path),
        lnum = stop and stop.line or 1,
        text = text.line(words),
      }
    end, review.files)
    walk.list(repo, 'git-ws: the change under review', items)
  end)
end

---@return string[]
local function ids_in_buffer()
  return vim.tbl_map(function(mark)
    return mark.heading.id
  end, signs.in_buffer(vim.api.nvim_get_current_buf()))
end

local inline_choices = { 'none', 'thread', 'title' }

---@type table<string, gitws.Subcommand>
local subcommands = {
  thread = { run = open_thread, complete = ids_in_buffer },
  answer = {
    run = function(repo, given)
      open_thread(repo, given, thread.answer)
    end,
    complete = ids_in_buffer,
  },
  raise = new_heading('raise', 'New subject'),
  note = new_heading('note', 'Note to people'),
  drafts = { run = pick_draft },
  review = { run = list_files },
  diffthis = { run = diff.this },
  next = {
    run = function(repo)
      walk.step(repo, false)
    end,
  },
  prev = {
    run = function(repo)
      walk.step(repo, true)
    end,
  },
  walk = {
    run = function(repo)
      walk.headings(repo, 'walk', 'git-ws: what waits on you')
    end,
  },
  list = {
    run = function(repo)
      walk.headings(repo, 'show', 'git-ws: all headings')
    end,
  },
  diff = {
    run = function(repo, given)
      local heading = not given.words and thread.heading()
      if heading then
        return diff.of_heading(repo, heading)
      end
      diff.of_change(repo, given.words)
    end,
  },
  undo = {
    run = function(repo)
      acts.send(repo, { name = 'undo', params = { workspace = repo:workspace() } })
    end,
  },
  acts = {
    run = function(repo)
      repo:ask('acts', { change = true }, function(result)
        acts.pick(result.acts, function(act)
          acts.run(repo, act)
        end)
      end)
    end,
  },
  toggle = {
    run = function(_, given)
      if given.words and not vim.list_contains(inline_choices, given.words) then
        return text.warn('toggle takes one of: ' .. table.concat(inline_choices, ', '))
      end
      signs.toggle(given.words)
    end,
    complete = function()
      return inline_choices
    end,
  },
}

local names = vim.fn.sort(vim.tbl_keys(subcommands))

local M = {}

--- With no subcommand it offers them all.
---@param args { args: string, line1: integer, line2: integer }
function M.run(args)
  local name, words = args.args:match('^%s*(%S*)%s*(.-)%s*$')
  local repo = Repo.current()
  local given = { words = words ~= '' and words or nil, first = args.line1, last = args.line2 }
  if name ~= '' and not subcommands[name] then
    text.warn(('There is no subcommand "%s". See :help :GitWs'):format(name))
  elseif not repo then
    text.warn('This is not in a git repository.')
  elseif name ~= '' then
    subcommands[name].run(repo, given)
  else
    vim.ui.select(names, { prompt = 'GitWs' }, function(choice)
      if choice then
        subcommands[choice].run(repo, given)
      end
    end)
  end
end

---@param lead string The word that is being completed.
---@param line string The command line up to the cursor.
---@return string[]
function M.complete(lead, line)
  local name = line:match('Gi%a*%s+(%S+)%s')
  local complete = subcommands[name] and subcommands[name].complete
  return vim.tbl_filter(function(word)
    return vim.startswith(word, lead)
  end, not name and names or complete and complete() or {})
end

return M
