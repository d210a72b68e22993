-- Defines the command, the mappings and the highlight groups. The rest is loaded as it is needed.

if vim.g.loaded_git_ws then
  return
end
vim.g.loaded_git_ws = 1

if vim.fn.has('nvim-0.10') == 0 then
  vim.api.nvim_create_user_command('GitWs', function()
    vim.notify('git-ws: this plug-in needs Neovim 0.10 or later.', vim.log.levels.ERROR)
  end, { nargs = '*', range = true })
  return
end

vim.api.nvim_create_user_command('GitWs', function(args)
  require('git-ws.commands').run(args)
end, {
  nargs = '*',
  range = true,
  desc = 'Read and answer the questions of the git-ws workspace',
  complete = function(lead, line, column)
    return require('git-ws.commands').complete(lead, line:sub(1, column))
  end,
})

for name in ('next prev thread answer raise note walk diff diffthis toggle'):gmatch('%S+') do
  vim.keymap.set('n', ('<Plug>(git-ws-%s)'):format(name), ('<Cmd>GitWs %s<CR>'):format(name))
end
for _, name in ipairs({ 'raise', 'note' }) do
  vim.keymap.set('x', ('<Plug>(git-ws-%s)'):format(name), (':GitWs %s<CR>'):format(name), { silent = true })
end

for group, standard in pairs({
  GitWsWaiting = 'DiagnosticInfo',
  GitWsOpen = 'Comment',
  GitWsTitle = 'Title',
  GitWsAuthor = 'Identifier',
  GitWsPlace = 'Directory',
  GitWsKey = 'Special',
  GitWsMuted = 'Comment',
  GitWsAdded = 'Added',
  GitWsRemoved = 'Removed',
}) do
  vim.api.nvim_set_hl(0, group, { link = standard, default = true })
end

---@param buf integer
local function attach(buf)
  if vim.api.nvim_buf_is_loaded(buf) and vim.bo[buf].buftype == '' then
    require('git-ws.signs').attach(buf)
  end
end

vim.api.nvim_create_autocmd({ 'BufEnter', 'BufReadPost', 'BufFilePost', 'BufWritePost' }, {
  group = vim.api.nvim_create_augroup('git-ws', {}),
  callback = function(event)
    vim.schedule(function()
      attach(event.buf)
    end)
  end,
})

-- A plug-in manager may load this after the files.
vim.schedule(function()
  vim.tbl_map(attach, vim.api.nvim_list_bufs())
end)
