// Written by git-ws. It asks `git ws hook opencode` before each tool call.
// If that fails, the call goes ahead.
import { spawn } from "node:child_process"
import { writeFileSync } from "node:fs"

const settings = SETTINGS
const timeout = 60_000

// Each scope that is set up loads a copy, and the first to get an event has it.
const claims = (globalThis[Symbol.for(settings.proof ? "git-ws run" : "git-ws")] ??= new WeakSet())
const claim = (event) => !claims.has(event) && Boolean(claims.add(event))

function runHook(payload) {
  return new Promise((resolve, reject) => {
    const [program, ...args] = settings.command
    const hook = spawn(program, args, { cwd: payload.cwd, timeout })
    let output = ""
    let complaint = ""
    hook.stdout.setEncoding("utf8").on("data", (text) => (output += text))
    hook.stderr.setEncoding("utf8").on("data", (text) => (complaint += text))
    hook.on("error", reject)
    hook.on("close", (code, signal) =>
      code === 0 ? resolve(output) : reject(new Error(complaint.trim() || `it ended with ${signal ?? code}`)),
    )
    hook.stdin.on("error", () => {}) // A hook that has not read it all says why as it ends.
    hook.stdin.end(JSON.stringify(payload))
  })
}

export const GitWS = async ({ client, directory }) => {
  const parents = new Map()
  let servers = []
  let conversation
  let lastFault
  let queue = Promise.resolve()

  // There may be no window to show it in.
  const show = (message, variant) => client.tui.showToast({ body: { title: "git ws", message, variant } }).catch(() => {})

  async function rootOf(id) {
    if (!parents.has(id)) {
      parents.set(id, (await client.session.get({ path: { id } })).data?.parentID)
    }
    return parents.get(id) ? rootOf(parents.get(id)) : id
  }

  async function decide(event, id, call) {
    const root = await rootOf(id)
    const common = { session_id: root, cwd: directory, subagent: root !== id, servers }
    if (root !== conversation) {
      if (event === "session.idle" || event === "session.compacted") return {}
      if (conversation) {
        await runHook({ ...common, event: "session.switched" })
      } else if (!settings.proof) {
        await client.mcp.status() // which starts the server that holds the binding
      }
      conversation = root
    }
    const answer = JSON.parse((await runHook({ ...common, event, ...call })) || "{}")
    if (answer.notice) show(answer.notice, "info")
    return answer
  }

  // Events are told in order, so that the end of a turn cannot overtake the next prompt.
  function tell(event, id, call) {
    queue = queue
      .then(() => decide(event, id, call))
      .catch((fault) => {
        if (String(fault) !== lastFault) show(`Calls are not checked: ${fault?.message ?? fault}`, "error")
        lastFault = String(fault)
        return {}
      })
    return queue
  }

  const hooks = {
    config: async (config) => {
      servers = Object.keys(config.mcp ?? {})
    },
    "tool.execute.before": async ({ tool, sessionID }, call) => {
      if (!claim(call)) return
      const answer = await tell("tool.execute.before", sessionID, { tool, args: call.args })
      if (answer.decision === "deny") throw new Error(answer.reason)
    },
    "tool.execute.after": async (call, result) => {
      if (!claim(call)) return
      const { context } = await tell("tool.execute.after", call.sessionID, { tool: call.tool, args: call.args })
      if (context && Array.isArray(result?.content)) result.content.push({ type: "text", text: context })
      else if (context && result) result.output += `\n\n${context}`
    },
    event: async ({ event: { type, properties } }) => {
      const wanted = type === "session.compacted" || (type === "session.idle" && !settings.proof)
      if (wanted && claim(properties)) await tell(type, properties.sessionID)
    },
  }
  if (settings.proof) {
    writeFileSync(settings.proof, "")
    return hooks // The runner sees to the turns.
  }
  return {
    ...hooks,
    "chat.message": async ({ sessionID }, typed) => {
      if (!claim(typed)) return
      const { context } = await tell("chat.message", sessionID)
      const last = typed.parts.at(-1)
      if (context && last) {
        typed.parts.push({ id: `${last.id}w`, sessionID, messageID: last.messageID, type: "text", text: context, synthetic: true })
      }
    },
  }
}
