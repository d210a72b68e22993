// git ws in VS Code: a client of `git ws api`, which holds no rule of its own.

const vscode = require("vscode");
const { commandsOf } = require("./commands");
const { mark } = require("./files");
const { messageOf } = require("./text");
const { Window } = require("./window");

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  const window = new Window();
  /** @type {{command: string}[]} */
  const declared = context.extension.packageJSON.contributes.commands;
  const buttons = declared.flatMap(({ command }) => command.split("git-ws.act.").slice(1));

  for (const [name, run] of Object.entries(commandsOf(window, buttons))) {
    const reporting = async (/** @type {object | undefined} */ argument) => {
      try {
        await run(/** @type {never} */ (argument));
      } catch (error) {
        vscode.window.showErrorMessage(messageOf(error));
        // The editor empties a box after its button's command, unless that fails. It shows no error for a cancellation.
        if (argument && "text" in argument) throw new vscode.CancellationError();
      }
    };
    context.subscriptions.push(vscode.commands.registerCommand(`git-ws.${name}`, reporting));
  }

  const ticks = window.files.view.onDidChangeCheckboxState(({ items }) => {
    for (const [{ project, file }, state] of items) {
      if (!project || !file) continue;
      mark(project, file, state === vscode.TreeItemCheckboxState.Checked).catch((error) => {
        vscode.window.showErrorMessage(messageOf(error));
        window.files.redraw();
      });
    }
  });
  context.subscriptions.push(ticks, ...window.start());
}

module.exports = { activate };
