import type { Node } from 'jsonc-parser';
import { mayHaveOddNumbers } from '../../base/json/canonical';
import { replace } from '../../base/json/edits';
import { nodesWhere, propertiesOf, sourceOf } from '../../base/json/tree';
import { spanOf } from '../../protocol/span';
import { goalRule } from '../file';
import { PROVENANCE_KEYS } from '../goal';

/** Raw or escaped. A goal with none needs no tree. */
const ODD_CHARACTER = /[\x7f\p{Cs}]|\\u(?:007f|d[89a-f])/iu;

function nearestPortable(value: number): number | undefined {
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) return Math.sign(value) * Number.MAX_SAFE_INTEGER;
  return Number.isInteger(value) ? value : undefined;
}

function unportable(
  node: Node,
  text: string,
): { cause: string; portable: string | number | undefined } | undefined {
  if (node.type === 'number') {
    const value = Number(node.value);
    const written = sourceOf(text, node);
    if (Number.isSafeInteger(value) && written === String(value)) return undefined;
    const portable = nearestPortable(value);
    return { cause: `${written.slice(0, 40)} is not a plain whole number below 2^53`, portable };
  }
  const value = node.type === 'string' ? String(node.value) : '';
  if (value.isWellFormed() && !value.includes('\x7f')) return undefined;
  return {
    cause: `This text holds ${value.isWellFormed() ? 'the control character U+007F' : 'half of a surrogate pair'}`,
    portable: value.toWellFormed().replaceAll('\x7f', ''),
  };
}

export default goalRule({
  code: 'goal/unportable-hash',
  severity: 'warning',
  explanation:
    'The harness has two hashers, jq and Rust. They give different ids for U+007F, lone surrogates, and numbers not written as plain integers below 2^53. Goalpost follows jq 1.7 and later.',
  fix: 'Respell the value.',
  kinds: ['goal'],
  *check({ document }) {
    if (!mayHaveOddNumbers(document) && !ODD_CHARACTER.test(document.text)) return;
    const { root, text } = document;
    const hashed =
      root?.type === 'object'
        ? [...propertiesOf(root)].filter(([key]) => !PROVENANCE_KEYS.includes(key))
        : [];
    for (const node of hashed.flatMap(([, property]) => nodesWhere(property, ({ children }) => !children))) {
      const { cause, portable } = unportable(node, text) ?? {};
      if (cause === undefined) continue;
      const title = typeof portable === 'number' ? `Write it as ${portable}` : 'Respell the text without it';
      yield {
        span: spanOf(node),
        message: `${cause}, so the harness's two hashers would give this goal different ids.`,
        fixes: portable === undefined ? [] : [{ title, edits: () => replace(spanOf(node), portable) }],
      };
    }
  },
});
