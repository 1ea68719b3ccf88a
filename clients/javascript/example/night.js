import { Game, open } from "../dist/browser.js";

const rules = ["foe/exposure"];
const party = {
  Clover: { race: "pony", endurance: 6, wearing: ["stable jumpsuit"] },
  Zuri: { race: "zebra", endurance: 7, wearing: ["heavy robes", "zebra barding"] },
  Gale: { race: "pegasus", wearing: ["leather jacket"] },
};
const DUSK = 22 * 3600;
const NIGHT = 8 * 3600;

const find = (selector) => document.querySelector(selector);
const clock = (elapsed) => new Date((DUSK + elapsed) * 1000).toISOString().slice(11, 16);
let engine;
let game;
let now; // the last reply

function element(tag, ...contents) {
  const made = document.createElement(tag);
  made.append(...contents);
  return made;
}

function show(reply, log) {
  now = reply;
  find("#clock").textContent = clock(now.elapsed) + (now.elapsed < NIGHT ? "" : ", dawn");
  find("#pass").disabled = find("#odds").disabled = now.elapsed >= NIGHT;
  find("#undo").disabled = now.elapsed === 0;
  const rows = Object.entries(now.party).map(([name, { values, effects }]) => {
    const ailments = values.dead ? "Dead" : [...new Set(effects.map((one) => one.name))].join(", ");
    const cells = [name, values.wearing.join(", "), values.cold, ailments];
    return element("tr", ...cells.map((cell) => element("td", cell)));
  });
  find("tbody").replaceChildren(...rows);
  const lines = log.map(({ at, who, text }) => element("li", `${clock(at)} ${who}: ${text}`));
  find("#log").replaceChildren(...lines);
}

const air = () => ({ temperature: `${find("#temperature").value} °C` });

async function start() {
  engine = await open();
  const seed = new URLSearchParams(location.search).get("seed");
  game = new Game(engine, { rules, starts: DUSK, seed: seed && Number(seed) });
  for (const [name, given] of Object.entries(party)) {
    show(await game.play({ verb: "join", name, given }), []);
  }
}

async function passAnHour() {
  const set = await game.play({ verb: "set", values: air() });
  const passed = await game.play({ verb: "pass", duration: "1 h" });
  show(passed, [...set.log, ...passed.log]);
}

async function undo() {
  await game.play({ verb: "undo" }); // the hour
  show(await game.play({ verb: "undo" }), []); // the temperature
}

async function whoSeesDawn() {
  const question = { rules, game: game.saved, given: air(), duration: NIGHT - now.elapsed };
  const onProgress = (done) => {
    find("#status").textContent = `Working it out: ${Math.round(done * 100)}%`;
  };
  const odds = await engine.odds({ ...question, formulas: ["dead"] }, { onProgress });
  const chances = Object.entries(odds.party).map(([name, { dead }]) => {
    const lives = dead.find((outcome) => outcome.value === false)?.p ?? 0;
    return `${name} ${(lives * 100).toFixed(1)}%`;
  });
  return `Alive at dawn, if the air stays so: ${chances.join(", ")}.`;
}

async function run(task) {
  const focused = document.activeElement;
  find("fieldset").disabled = true;
  find("#status").textContent = (await task().catch((error) => error.message)) ?? "";
  find("fieldset").disabled = !now;
  focused.focus();
}

find("#pass").onclick = () => run(passAnHour);
find("#undo").onclick = () => run(undo);
find("#odds").onclick = () => run(whoSeesDawn);
run(start);
