// What a schema requires of a value, in plain words.
import type { ErrorObject } from 'ajv';
import { count, quote } from '../../protocol/text';
import { arrayOf, isObject, objectOf } from './values';

const PATTERNS = new Map([
  ['\\S', 'must not be blank'],
  ['^[^/\\\\:][^\\\\:]*$', 'must be a relative path with forward slashes, such as "packages/api"'],
  ['^plan-[0-9]{4}-[0-9a-f]{8}$', 'must be a plan id, such as "plan-0001-0a1b2c3d"'],
  ['^gv-[0-9a-f]{12}$', 'must be a version id: "gv-" and 12 lower-case hex digits'],
  ['^[a-z0-9][a-z0-9-]*$', 'may hold only a-z, 0-9 and "-", and cannot start with "-"'],
  ['^[a-z][a-z0-9-]*$', 'must start with a-z and hold only a-z, 0-9 and "-"'],
  ['^[a-z][a-z0-9_-]*$', 'must start with a-z and hold only a-z, 0-9, "_" and "-"'],
  ['^[a-z0-9][a-z0-9_-]*$', 'must start with a-z or 0-9 and hold only those, "_" and "-"'],
  ['^[a-z][a-z0-9-]{0,31}$', 'must start with a-z, hold only a-z, 0-9 and "-", and be at most 32 characters'],
  [
    '^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$',
    'must start with a letter or digit, hold only A-Z, a-z, 0-9, ".", "_" and "-", and be at most 64 characters',
  ],
]);

const TYPES = new Map([
  ['string', 'text in quotes'],
  ['array', 'a list'],
  ['object', 'an object'],
  ['integer', 'a whole number'],
  ['number', 'a number'],
  ['boolean', 'true or false'],
]);

function found(value: unknown): string {
  if (typeof value === 'string') return `the text ${quote(value)}`;
  if (Array.isArray(value)) return 'a list';
  return isObject(value) ? 'an object' : String(value);
}

/** What a value must be, as the rest of a sentence that begins with its name. */
export function requirement({ keyword, schema, data, message }: ErrorObject): string {
  const limit = Number(schema);
  switch (keyword) {
    case 'type':
      return `must be ${[schema]
        .flat()
        .map((type) => TYPES.get(String(type)) ?? String(type))
        .join(' or ')}, not ${found(data)}`;
    case 'pattern':
      return PATTERNS.get(String(schema)) ?? `must match ${String(schema)}`;
    case 'enum':
      return `must be one of ${arrayOf(schema)
        .map((option) => JSON.stringify(option))
        .join(', ')}`;
    case 'const':
      return `must be ${JSON.stringify(schema)}`;
    case 'format':
      return schema === 'date'
        ? `must be a real date written as YYYY-MM-DD, not ${found(data)}`
        : `must be a ${String(schema)}`;
    case 'minLength':
      return limit === 1 ? 'must not be empty' : `needs at least ${limit} characters`;
    case 'maxLength':
      return `is ${String(data).length} characters long; the most is ${limit}`;
    case 'minItems':
    case 'minProperties':
      return `needs at least ${count(limit, 'entry', 'entries')}`;
    case 'maxItems':
      return `has ${arrayOf(data).length} entries; the most is ${limit}`;
    case 'maxProperties':
      return `has ${Object.keys(objectOf(data)).length} entries; the most is ${limit}`;
    case 'minimum':
      return `must be ${limit} or more`;
    case 'maximum':
      return `must be ${limit} or less`;
    case 'uniqueItems':
      return 'repeats an entry';
    default:
      return message ?? 'is not valid';
  }
}
