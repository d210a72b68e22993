// Written by git ws setup copilot. It wakes an idle session when its workspace has work for it,
// and reports the turns that end with no hook.
import { execFile } from "node:child_process";
import { joinSession } from "@github/copilot-sdk/extension";

const [program, ...args] = GIT_WS_HOOK;
const session = await joinSession({});
const lifetime = new AbortController();
process.on("exit", () => lifetime.abort());
process.on("SIGTERM", () => process.exit());

// hook gives what git ws hook prints for a report. It shows the user why it has failed, if it has.
function hook(report, ...flags) {
  return new Promise((resolve) => {
    const child = execFile(program, [...args, ...flags], { signal: lifetime.signal }, (error, stdout, stderr) => {
      if (error && !lifetime.signal.aborted) session.log(stderr.trim() || error.message, { level: "warning" });
      resolve(error ? "" : stdout);
    });
    child.stdin.on("error", () => {}); // Its exit says why it did not read.
    child.stdin.end(JSON.stringify({ sessionId: session.sessionId, cwd: process.cwd(), extensionReport: report }));
  });
}

// wait is told what made the session idle. Only a start makes it wake for work that it has already heard of.
let waiting = false;
async function wait(report) {
  if (waiting) return;
  waiting = true;
  const prompt = await hook(report, "--wait");
  waiting = false;
  if (prompt) await session.send({ prompt, displayPrompt: "Work from git ws" });
}

// ending is the report that is owed if the turn ends now. None is, once the hook for a stop has run.
let ending = "";
session.on(async ({ type, agentId, data }) => {
  if (agentId) return;
  if (type === "assistant.turn_start") ending = "interrupted";
  if (type === "hook.start" && data.hookType === "agentStop") ending = "";
  if (type === "session.error" && (data.errorType === "rate_limit" || data.statusCode === 429)) ending = "rate-limited";
  if (type !== "session.idle") return;
  const owed = ending;
  ending = "";
  if (owed) await hook(owed);
  await wait("stopped");
});
wait("started");
