// Turns the JSON Schemas into TypeScript. Each schema that has a `title` becomes a type of that name.

import { readFileSync } from "node:fs";
import { join } from "node:path";

const PRIMITIVES = {
  string: "string",
  integer: "number",
  number: "number",
  boolean: "boolean",
  null: "null",
};
const SHAPES =
  "$ref const enum type properties required additionalProperties items allOf anyOf oneOf";
const NO_SHAPE =
  /^(\$schema|title|description|definitions|default|examples|discriminator|m(in|ax)\w+)$/;
// The command line leaves these out, so the schemas call them optional.
const ALWAYS_GIVEN = { list: ["folder"], play: ["game"] };

export function declarations(routes, folder) {
  const read = (name) => JSON.parse(readFileSync(join(folder, `${name}.schema.json`), "utf8"));
  const named = new Map();
  const reply = (name) => {
    const root = read(name);
    root.required?.push(...(ALWAYS_GIVEN[name] ?? []));
    return typeOf(root, { root, named, isRequest: false });
  };
  // Replies go first, so that what both hold, such as a saved game, is not read-only.
  reply("fault");
  const replies = routes.map((route) => reply(route.reply));
  const root = read("request");
  const methods = routes.map(({ name, summary, request }, place) => {
    const body = request && typeOf(root.definitions[request], { root, named, isRequest: true });
    const parameters = `${body ? `body: ${body}, ` : ""}options?: Options`;
    return `${comment(summary)}${name}(${parameters}): Promise<${replies[place]}>;`;
  });
  const types = [...named.values()].map(({ text }) => text);
  return [...types, `export interface Methods<Options> {\n${methods.join("\n")}\n}\n`].join("\n");
}

function comment(text) {
  return text ? `/** ${text.replaceAll("*/", "*\\/")} */\n` : "";
}

function typeOf(schema, context) {
  const { title } = schema;
  if (!title) return shapeOf(schema, context);
  const source = JSON.stringify(schema);
  if (!context.named.has(title)) {
    // Entered before it is written, since a type may hold itself.
    const entry = { source };
    context.named.set(title, entry);
    const shape = shapeOf(schema, { ...context, mayBeHuge: title === "Value" });
    entry.text = `${comment(schema.description)}export type ${title} = ${shape};`;
  } else if (context.named.get(title).source !== source) {
    throw new Error(`Two different schemas have the title ${title}.`);
  }
  return title;
}

function shapeOf(schema, context) {
  for (const key of Object.keys(schema)) {
    if (!SHAPES.split(" ").includes(key) && !NO_SHAPE.test(key)) {
      throw new Error(`scripts/types.js has no type for the keyword \`${key}\`.`);
    }
  }
  if (schema.$ref) return typeOf(context.root.definitions[schema.$ref.split("/").pop()], context);
  const words = "const" in schema ? [schema.const] : schema.enum;
  if (words) return joined(words.map(JSON.stringify), "|");
  const each = (schemas = []) => schemas.map((one) => typeOf(one, context));
  const kinds = [schema.type ?? []].flat().map((kind) => ofKind(kind, schema, context));
  const choices = joined(each(schema.anyOf ?? schema.oneOf), "|");
  const parts = [joined(kinds, "|"), ...each(schema.allOf), choices];
  return joined(
    parts.filter((part) => part !== "unknown"),
    "&",
  );
}

function joined(types, sign) {
  const distinct = [...new Set(types)];
  if (sign === "|" && distinct.includes("unknown")) return "unknown";
  return distinct.length > 1 ? `(${distinct.join(` ${sign} `)})` : (distinct[0] ?? "unknown");
}

function ofKind(kind, schema, context) {
  if (kind === "object") return objectOf(schema, context);
  if (kind === "array") {
    const array = context.isRequest ? "ReadonlyArray" : "Array";
    return `${array}<${typeOf(schema.items ?? {}, context)}>`;
  }
  const isHuge = context.mayBeHuge && PRIMITIVES[kind] === "number";
  return isHuge ? "(number | bigint)" : PRIMITIVES[kind];
}

function objectOf({ properties, required = [], additionalProperties: others }, context) {
  const members = Object.entries(properties ?? {}).map(([key, part]) => {
    const type = typeOf(part, { ...context, mayBeHuge: key === "seed" });
    const rest = required.includes(key) ? `: ${type}` : `?: ${type} | undefined`;
    const target = context.root.definitions?.[part.$ref?.split("/").pop()];
    return `${comment(part.description ?? target?.description)}${JSON.stringify(key)}${rest};`;
  });
  const parts = properties ? [`{\n${members.join("\n")}\n}`] : [];
  if (others || !properties) {
    parts.push(
      `{ [name: string]: ${others instanceof Object ? typeOf(others, context) : "unknown"} }`,
    );
  }
  return joined(parts, "&");
}
