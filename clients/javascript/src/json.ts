// JSON in which a whole number past 2^53 is a bigint, so that it keeps every digit.

// Stands for a bigint inside a string, and is random so that no text of a user's holds it.
const MARK = `bigint${Math.random().toString(36).slice(2)}:`;
const MARKED = new RegExp(`"${MARK}(-?\\d+)"`, "g");
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

export function parse(text: string): unknown {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  const marked = text.replace(STRING_OR_NUMBER, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${MARK}${token}"` : token,
  );
  return JSON.parse(marked, function (key, value) {
    if (typeof value !== "string" || !value.startsWith(MARK)) return value;
    const digits = value.slice(MARK.length);
    // A quantity's digits are in its `exact`, so its `value` can always be a number.
    const isQuantity = key === "value" && "unit" in this && "exact" in this;
    return isQuantity ? Number(digits) : BigInt(digits);
  });
}

export function stringify(body: unknown): string {
  const text = JSON.stringify(body ?? null, (key, value) => {
    if (typeof value === "bigint") return `${MARK}${value}`;
    const lost = unwritable(value);
    if (lost) throw new TypeError(`\`${key || "body"}\` is ${lost}, which JSON cannot hold.`);
    return value;
  });
  return text.replace(MARKED, "$1");
}

/** What JSON.stringify would silently turn into null, `{}` or nothing. */
function unwritable(value: unknown): string | undefined {
  if (typeof value === "number") return Number.isFinite(value) ? undefined : String(value);
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  return /^(Map|Set|Promise|Symbol|\w*Function)$/.test(kind) ? `a ${kind}` : undefined;
}
