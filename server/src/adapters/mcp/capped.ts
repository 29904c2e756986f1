// Keeps a tool's result within what an agent's context can spare.
import { isObject, objectOf, type JsonObject } from '../../base/json/values';
import { shorten } from '../../protocol/text';

const MOST_CHARACTERS = 12_000;
const LONGEST_TEXT = 1000;

function cut(value: unknown, most: number, name: string, totals: Record<string, number>): unknown {
  // A runner names its failure last.
  if (typeof value === 'string' && name.endsWith('.output')) return value.slice(-LONGEST_TEXT).toWellFormed();
  if (typeof value === 'string') return shorten(value, LONGEST_TEXT);
  if (Array.isArray(value)) {
    if (value.length > most) totals[name] = value.length;
    return value.slice(0, most).map((item, at) => cut(item, most, `${name}.${at}`, totals));
  }
  return isObject(value)
    ? Object.fromEntries(
        Object.entries(value).map(([key, item]) => [
          key,
          cut(item, most, name ? `${name}.${key}` : key, totals),
        ]),
      )
    : value;
}

/** The result with its lists shortened until it fits. `truncated` gives the real length of each that was. */
export function capResult(result: JsonObject): JsonObject {
  for (let most = 50; ; most = Math.floor(most / 2)) {
    const totals: Record<string, number> = {};
    const shown = {
      ...objectOf(cut(result, most, '', totals)),
      ...(Object.keys(totals).length > 0 && { truncated: totals }),
    };
    if (most === 0 || JSON.stringify(shown).length <= MOST_CHARACTERS) return shown;
  }
}
