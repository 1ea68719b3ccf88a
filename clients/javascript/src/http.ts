import { type Engine, engineOver } from "./engine.js";

/** The engine of a `rulewright serve` at that address. Nothing is sent until the first call. */
export function connect(url: string | URL): Engine {
  const server = String(url).replace(/(\/api\/v1)?\/*$/, "");
  return engineOver({
    async send({ route, body, signal }) {
      const address = `${server}/api/v1/${route}`;
      const post = body && {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body,
      };
      const response = await fetch(address, { ...post, signal }).catch((cause) => {
        const hint = "Is the server running? A page of another site needs `--allow-origin`.";
        throw new Error(`No answer came from ${address}. ${hint}`, { cause });
      });
      const text = await response.text();
      const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
      if (!isJson || !(response.ok || /^\s*\{\s*"diagnostics"/.test(text))) {
        throw new Error(`${address} answered ${response.status}, and not as Rulewright does.`);
      }
      return { status: response.status, body: text };
    },
    async close() {},
  });
}
