const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = vscode.workspace.getConfiguration("rulewright").get("command");
  client = new LanguageClient(
    "rulewright",
    "Rulewright",
    { command, args: ["lsp"] },
    { documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "yaml" })) },
  );
  return client.start().catch(() => {
    vscode.window.showErrorMessage(
      `\`${command} lsp\` did not start. Install Rulewright's \`lsp\` extra, ` +
        "and put the program's whole path in the setting `rulewright.command`.",
    );
  });
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
