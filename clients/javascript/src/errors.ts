import type { Diagnostic, DieRequest, Fault } from "./generated.js";

/** A refusal. The call that it answers changed nothing. */
export class RulewrightError extends Error {
  override readonly name = "RulewrightError";
  /** As over HTTP: 409 if the rules refuse a command or need a die, and mostly 422 otherwise. */
  readonly status: number;
  readonly diagnostics: Diagnostic[];
  /** The die that somebody must roll before the command can go on. */
  readonly request: DieRequest | undefined;

  constructor(status: number, fault: Fault) {
    // A 409 is for a player to read, and the rule that refuses is no mistake to be found.
    super(fault.diagnostics.map(status === 409 ? worded : placed).join("\n"));
    this.status = status;
    this.diagnostics = fault.diagnostics;
    this.request = fault.request;
  }
}

function worded({ message, hint }: Diagnostic): string {
  return hint ? `${message} ${hint}` : message;
}

function placed(diagnostic: Diagnostic): string {
  const place = [diagnostic.file, diagnostic.line, diagnostic.column].filter(Boolean).join(":");
  return place ? `${place}: ${worded(diagnostic)}` : worded(diagnostic);
}
