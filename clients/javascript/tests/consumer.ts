// Compiled against the installed package, and never run. Each expected error must be one.

import {
  type ActiveEffect,
  type Character,
  type Command,
  connect,
  type Definition,
  type Due,
  type EffectChange,
  type Engine,
  type Entry,
  Game,
  open,
  type Quantity,
  RulewrightError,
  type SavedGame,
  type Value,
} from "rulewright";

const rules = ["foe/exposure"] as const;

export function words(entry: Entry): string {
  if (entry.kind === "check") return `${entry.outcome} on ${entry.dice[0]?.faces.join()}`;
  if (entry.kind === "level") return entry.level.toFixed();
  // @ts-expect-error: only a check has an outcome
  return entry.outcome;
}

export function depth(value: Value): number {
  return Array.isArray(value) ? 1 + Math.max(...value.map(depth)) : 0;
}

export function bonuses(character: Character): EffectChange[] {
  const added = ({ changes }: ActiveEffect) => changes.filter(({ mode }) => mode === "add");
  return character.effects.flatMap(added);
}

export const choices = (input: Definition): string[] => input.field?.options ?? [];
export const runsOut = (due: Due): boolean => due.kind === "meter" && due.bound === "min";
export const warmth: Quantity = { value: 5, unit: "°C", exact: "5" };
export const huge: Value = [2n ** 70n, warmth];

export async function play(engine: Engine, saved?: SavedGame): Promise<number | undefined> {
  const game = new Game(engine, { rules, game: saved, seed: 2n ** 60n, history: 100 });
  const hour: Command = { verb: "pass", duration: "1 h", dice: { Clover: [12, null] } };
  try {
    const reply = await game.play(hour, { signal: AbortSignal.timeout(1000) });
    const kept: SavedGame = reply.game;
    const odds = await engine.odds({ rules, game: kept, formulas: ["dead"] });
    reply.party.Clover?.effects.flatMap((effect) => effect.changes.map((one) => one.target));
    return odds.party.Clover?.dead?.[0]?.p;
  } catch (error) {
    if (!(error instanceof RulewrightError)) throw error;
    return error.request?.highest ?? error.diagnostics[0]?.end_line ?? undefined;
  }
}

export async function mistakes(): Promise<void> {
  const engine = await open({ files: { "a.yaml": "name: a" }, assets: new URL("file:///lib/") });
  (await engine.list()).folder.join();
  // @ts-expect-error: `formulas` is missing
  await engine.evaluate({ rules });
  // @ts-expect-error: no such key
  await engine.explain({ rules, formula: "cold", unit: "us" });
  // @ts-expect-error: no such verb
  await engine.play({ rules, command: { verb: "dance" } });
  // @ts-expect-error: `join` needs a name
  await new Game(connect("http://127.0.0.1:8420"), { rules }).play({ verb: "join" });
  const { values } = await engine.evaluate({ rules, formulas: ["cold"] });
  // @ts-expect-error: a value is not always a number
  values.cold.toFixed();
  await engine.close();
}
