// With `open`, all that the package exports. Each name here must keep working for ever.

export type { CallOptions, Engine } from "./engine.js";
export { RulewrightError } from "./errors.js";
export { Game, type GameOptions } from "./game.js";
export type {
  ActiveEffect,
  Character,
  CheckReply,
  CheckRequest,
  Command,
  Definition,
  DescribeReply,
  DescribeRequest,
  Diagnostic,
  DieRequest,
  Due,
  EffectChange,
  Entry,
  EvaluateReply,
  EvaluateRequest,
  ExplainReply,
  ExplainRequest,
  ListReply,
  OddsReply,
  OddsRequest,
  PlayReply,
  PlayRequest,
  Quantity,
  RollReply,
  RollRequest,
  SavedGame,
  SensitivityReply,
  SensitivityRequest,
  TuneReply,
  TuneRequest,
  Value,
} from "./generated.js";
export { connect } from "./http.js";
export type { OpenOptions } from "./threads.js";
