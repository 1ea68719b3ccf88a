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
    super(fault.diagnostics.map(worded).join("\n"));
    this.status = status;
    this.diagnostics = fault.diagnostics;
    this.request = fault.request;
  }
}

function worded({ file, line, column, message, hint }: Diagnostic): string {
  const place = [file, line, column].filter(Boolean).join(":");
  return [place && `${place}:`, message, hint].filter(Boolean).join(" ");
}
