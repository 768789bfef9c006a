import { Tiktoken } from "js-tiktoken/lite";
import o200k from "js-tiktoken/ranks/o200k_base";

const encoding = new Tiktoken(o200k);

/** Tokens in `o200k_base`, of text as it is and of anything else as compact JSON. */
export function tokens(value) {
  return encoding.encode(typeof value === "string" ? value : JSON.stringify(value)).length;
}

export function definitionTokens(tools) {
  return tools.reduce((sum, { name, description, inputSchema }) => sum + tokens({ name, description, inputSchema }), 0);
}
