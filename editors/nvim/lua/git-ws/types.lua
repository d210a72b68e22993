---@meta
-- The parts of the API's JSON that the plug-in reads. docs/api.md has all of it.

---@class gitws.State
---@field workspace string
---@field waiting integer
---@field counts { todo: integer, working: integer }
---@field reason? string
---@field message? string

---@class gitws.Params
---@field workspace? string
---@field id? string
---@field seen? string
---@field text? string
---@field option? integer
---@field [string] any

---@class gitws.Act
---@field name string
---@field params gitws.Params
---@field label? string
---@field action? string
---@field rank? integer
---@field ask? string
---@field choices? string[]
---@field takes_text? boolean
---@field confirm? string

---@class gitws.Place
---@field path string
---@field line integer
---@field end_line? integer
---@field side? string
---@field caption string
---@field excerpt? { kind: string, text: string }
---@field now? { status: string, path: string, line: integer }

---@class gitws.Entry
---@field id string
---@field by string
---@field text string
---@field body string[]
---@field other? string[]

---@class gitws.Plan
---@field text? string
---@field comments { id: string, line: integer }[]

---@class gitws.Heading
---@field id string
---@field version string
---@field label string
---@field mine boolean
---@field marks? string[]
---@field title string
---@field by string
---@field body string[]
---@field other? string[]
---@field options? string[]
---@field links string[]
---@field addresses? { url: string, caption: string }[]
---@field places gitws.Place[]
---@field thread gitws.Entry[]
---@field proposal? { patch: string }
---@field plan? gitws.Plan
---@field work? table
---@field acts gitws.Act[]

---@class gitws.Placed
---@field heading gitws.Heading
---@field line integer
---@field end_line? integer
---@field status string

---@class gitws.Draft
---@field key string
---@field name string
---@field params gitws.Params
---@field stale? boolean

---@class gitws.Receipt
---@field said string
---@field warnings? string[]
---@field next { id?: string }

---@alias gitws.Chunk [string, string?] Some text, and its highlight group.
