// Starts `cardwright lsp`, which decides for itself which files are rulesets and sheets.

const fs = require("fs");
const path = require("path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const IN_A_VENV = process.platform === "win32" ? ".venv/Scripts/cardwright.exe" : ".venv/bin/cardwright";

let client;

function program() {
  const folders = (vscode.workspace.isTrusted && vscode.workspace.workspaceFolders) || [];
  const local = folders.map((folder) => path.join(folder.uri.fsPath, IN_A_VENV)).find(fs.existsSync);
  return vscode.workspace.getConfiguration("cardwright").get("path") || local || "cardwright";
}

async function start(fileEvents) {
  const command = program();
  const documentSelector = [
    { scheme: "file", language: "yaml" },
    { scheme: "untitled", language: "yaml" },
    { scheme: "file", pattern: "**/*.{csv,tsv}" },
  ];
  // Windows looks for a program in the working folder first, which by default is the open one.
  const server = { command, args: ["lsp"], options: { cwd: __dirname } };
  client = new LanguageClient("cardwright", "Cardwright", server, { documentSelector, synchronize: { fileEvents } });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      `"${command} lsp" did not start. Install Cardwright with pip install ".[editor]", ` +
        'and put the path of its program in the setting "cardwright.path".',
    );
  }
}

async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

function activate(context) {
  const fileEvents = vscode.workspace.createFileSystemWatcher("**/*.{yaml,yml,csv,tsv}");
  const restart = vscode.workspace.onDidChangeConfiguration(async (change) => {
    if (!change.affectsConfiguration("cardwright.path")) return;
    await deactivate();
    await start(fileEvents);
  });
  context.subscriptions.push(fileEvents, restart);
  return start(fileEvents);
}

module.exports = { activate, deactivate };
