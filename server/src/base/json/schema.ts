// Turns a schema's errors into one violation for each mistake, with its place and its fixes.
import type { ErrorObject, ValidateFunction } from 'ajv';
import type { Edit, Span } from '../../protocol/span';
import { listed, quote } from '../../protocol/text';
import type { JsonDocument } from './document';
import { remove, replace, set } from './edits';
import { requirement } from './schema-wording';
import { closest, didYouMean, normalizeName } from './suggest';
import { objectOf, stringsOf, type JsonPath } from './values';

export interface Violation {
  span: Span;
  message: string;
  fixes: { title: string; edits: () => Edit[] }[];
}

const LITERALS = new Map([
  ['integer', /^-?(?:0|[1-9]\d*)$/],
  ['number', /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/],
  ['boolean', /^(?:true|false)$/],
]);

function pathOf(document: JsonDocument, pointer: string): JsonPath {
  const path: (string | number)[] = [];
  for (const step of pointer.split('/').slice(1)) {
    path.push(
      document.node(path)?.type === 'array' ? Number(step) : step.replaceAll('~1', '/').replaceAll('~0', '~'),
    );
  }
  return path;
}

function nameOf(path: JsonPath): string {
  const last = path.at(-1);
  if (last === undefined) return 'The file';
  return typeof last === 'string' ? quote(last) : `Entry ${last + 1} of ${nameOf(path.slice(0, -1))}`;
}

function absentKeys(error: ErrorObject): string[] {
  return Object.keys(objectOf(error.parentSchema?.properties)).filter(
    (key) => !Object.hasOwn(objectOf(error.data), key),
  );
}

/** An empty value of the right type, for the user to fill in. */
function blankFor(schema: unknown): unknown {
  const { type, properties, required, enum: options, const: onlyValue, minimum } = objectOf(schema);
  if (type === 'object') {
    return Object.fromEntries(stringsOf(required).map((key) => [key, blankFor(objectOf(properties)[key])]));
  }

  const prescribed = onlyValue ?? stringsOf(options)[0];
  if (prescribed !== undefined) return prescribed;
  if (type === 'array') return [];
  return type === 'integer' ? (minimum ?? 1) : '';
}

function renameFixes(span: Span, meant: string | undefined): Violation['fixes'] {
  return meant === undefined
    ? []
    : [{ title: `Change to ${quote(meant)}`, edits: () => replace(span, meant) }];
}

function unknownKey(document: JsonDocument, error: ErrorObject, parent: JsonPath): Violation {
  const key = String(error.params.additionalProperty);
  const span = document.keySpan([...parent, key]);
  const meant = closest(key, absentKeys(error));
  const help =
    didYouMean(meant) ||
    ` The keys here are ${listed(Object.keys(objectOf(error.parentSchema?.properties)), 12)}.`;
  return {
    span,
    message: `Unknown key ${quote(key)}.${help}`,
    fixes: [
      ...renameFixes(span, meant),
      { title: `Remove ${quote(key)}`, edits: () => remove(document, [...parent, key]) },
    ],
  };
}

function missingKey(document: JsonDocument, error: ErrorObject, path: JsonPath): Violation | undefined {
  const key = String(error.params.missingProperty);
  const known = objectOf(error.parentSchema?.properties);
  const unknownKeys =
    error.parentSchema?.additionalProperties === false
      ? Object.keys(objectOf(error.data)).filter((name) => !Object.hasOwn(known, name))
      : [];
  // A misspelt key is one mistake, and is reported where it is misspelt.
  if (unknownKeys.some((name) => closest(name, absentKeys(error)) === key)) return undefined;
  return {
    span: document.span(path),
    message: `${nameOf(path)} needs ${quote(key)}.`,
    fixes: [{ title: `Add ${quote(key)}`, edits: () => set(document, [...path, key], blankFor(known[key])) }],
  };
}

function wrongValue(document: JsonDocument, error: ErrorObject, path: JsonPath): Violation {
  if (error.propertyName !== undefined) {
    return {
      span: document.keySpan([...path, error.propertyName]),
      message: `${quote(error.propertyName)} ${requirement(error)}.`,
      fixes: [],
    };
  }
  const span = document.span(path);
  const typed = typeof error.data === 'string' ? error.data : undefined;
  let meant: string | undefined;
  if (typed !== undefined && error.keyword === 'enum') meant = closest(typed, stringsOf(error.schema));
  if (typed !== undefined && error.keyword === 'pattern') {
    meant = normalizeName(typed, new RegExp(String(error.schema), 'u'));
  }
  const fixes = renameFixes(span, meant);
  const literal = LITERALS.get(error.keyword === 'type' ? String(error.schema) : '')?.exec(
    typed?.trim() ?? '',
  )?.[0];
  if (literal) fixes.push({ title: 'Remove the quotes', edits: () => [{ ...span, text: literal }] });
  return { span, message: `${nameOf(path)} ${requirement(error)}.${didYouMean(meant)}`, fixes };
}

/** One violation for each mistake, on the smallest token that causes it. */
export function* violations(
  document: JsonDocument,
  validate: ValidateFunction,
  wanted: (error: ErrorObject) => boolean = () => true,
): Generator<Violation> {
  if (validate(document.value)) return;
  const reported = new Set<string>();
  for (const error of (validate.errors ?? []).filter(wanted)) {
    // The branches of a choice each fail in their own way, and the wrappers only repeat their children.
    if (
      /\/(?:oneOf|anyOf)\/\d/.test(error.schemaPath) ||
      error.keyword === 'if' ||
      error.keyword === 'propertyNames'
    ) {
      continue;
    }
    const path = pathOf(document, error.instancePath);
    if (error.keyword === 'additionalProperties') {
      yield unknownKey(document, error, path);
    } else if (error.keyword === 'required') {
      const violation = missingKey(document, error, path);
      if (violation) yield violation;
    } else if (!reported.has(error.instancePath + (error.propertyName ?? ''))) {
      reported.add(error.instancePath + (error.propertyName ?? ''));
      yield wrongValue(document, error, path);
    }
  }
}

/** The first reason why a file cannot be used, or undefined if it can. */
export function firstFault(document: JsonDocument, validate: ValidateFunction): string | undefined {
  const [fault] = document.faults.length > 0 ? document.faults : violations(document, validate);
  return fault && document.describe(fault);
}
