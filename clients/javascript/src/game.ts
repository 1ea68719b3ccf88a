import { type CallOptions, type Engine, unlessAborted } from "./engine.js";
import type { Command, PlayReply, PlayRequest, SavedGame } from "./generated.js";
import { parse, stringify } from "./json.js";

/** A request to `play`, without its command. With `game`, it goes on from that save. */
export type GameOptions = Omit<PlayRequest, "command">;

/** Keeps the saved game between commands. */
export class Game {
  readonly #engine: Engine;
  readonly #options: GameOptions;
  #saved: SavedGame | undefined;
  #last: Promise<unknown> = Promise.resolve();

  constructor(engine: Engine, options: GameOptions) {
    const { game, ...others } = copy(options);
    this.#engine = engine;
    this.#options = others;
    this.#saved = (game ?? undefined) as SavedGame | undefined;
  }

  /** The game after the last command that succeeded, as plain JSON. */
  get saved(): SavedGame | undefined {
    return this.#saved;
  }

  /** Commands take effect in the order of the calls. One that fails changes nothing. */
  async play(command: Command, options?: CallOptions): Promise<PlayReply> {
    const asGiven = copy(command);
    const turn = unlessAborted(this.#last, options?.signal).then(() =>
      this.#send(asGiven, options),
    );
    this.#last = Promise.allSettled([this.#last, turn]).then(() => {});
    return turn;
  }

  async #send(command: Command, options?: CallOptions): Promise<PlayReply> {
    const { seed: _seed, given: _given, starts: _starts, ...lasting } = this.#options;
    const request = this.#saved ? { ...lasting, game: this.#saved } : this.#options;
    const reply = await this.#engine.play({ ...request, command }, options);
    this.#saved = reply.game;
    return reply;
  }
}

/** The caller may alter its own object while a command waits for its turn. */
function copy<T>(value: T): T {
  return parse(stringify(value)) as T;
}
