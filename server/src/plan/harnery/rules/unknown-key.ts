import mission from '../../../../../schemas/mission.schema.json';
import policy from '../../../../../schemas/policy.schema.json';
import { closest, didYouMean } from '../../../base/json/suggest';
import { isObject, objectOf, type JsonObject, type JsonPath } from '../../../base/json/values';
import { changeTo } from '../../../core/rule';
import { quote } from '../../../protocol/text';
import { planRule } from '../../file';

function* unknownKeys(
  value: unknown,
  schema: JsonObject,
  path: JsonPath,
): Generator<{ path: JsonPath; key: string; known: string[] }> {
  const known = objectOf(schema.properties);
  for (const [key, child] of Object.entries(objectOf(value))) {
    const own = Object.hasOwn(known, key) ? known[key] : schema.additionalProperties;
    if (isObject(own)) {
      yield* unknownKeys(child, own, [...path, key]);
    } else if (schema.properties && !/^[$_]/.test(key)) {
      yield { path: [...path, key], key, known: Object.keys(known) };
    }
  }
}

export default planRule({
  code: 'policy/unknown-key',
  severity: 'warning',
  explanation:
    'Harnery ignores a key of a policy or a mission that it does not know, so a misspelt limit silently takes its default. A key that starts with `$` or `_` is taken as a note.',
  fix: 'Change it to the key that it resembles.',
  kinds: ['policy', 'mission'],
  *check({ kind, document }) {
    for (const { path, key, known } of unknownKeys(
      document.value,
      kind === 'policy' ? policy : mission,
      [],
    )) {
      const span = document.keySpan(path);
      const meant = closest(key, known) ?? known.find((name) => name.startsWith(key));
      yield {
        span,
        message: `Harnery ignores ${quote(key)}.${didYouMean(meant)}`,
        fixes: changeTo(span, meant),
      };
    }
  },
});
