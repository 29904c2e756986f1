// Reads harness.config.json.
import type { JsonDocument } from '../../base/json/document';
import { firstFault } from '../../base/json/schema';
import { validators } from '../../base/json/validators';
import { arrayOf, numberOf, objectOf, stringOf } from '../../base/json/values';
import { DEFAULT_FRESHNESS, type Freshness } from './freshness';

export interface HarnessConfig {
  path: string;
  /** Why it cannot be used. Nothing is counted then, since the defaults would give wrong answers. */
  fault: string | undefined;
  /** Descriptions by id. Undefined where the config does not say. */
  dimensions: ReadonlyMap<string, string> | undefined;
  topics: ReadonlyMap<string, string> | undefined;
  /** By topic, where the config gives one. */
  namespaces: ReadonlyMap<unknown, string | undefined>;
  freshness: Freshness;
}

function declarations(value: unknown): Map<string, string> | undefined {
  if (!Array.isArray(value)) return undefined;
  return new Map(
    value.map((entry) => [
      stringOf(entry) ?? stringOf(objectOf(entry).id) ?? '',
      stringOf(objectOf(entry).description) ?? '',
    ]),
  );
}

export function readConfig(document: JsonDocument, path: string): HarnessConfig {
  const fault = firstFault(document, validators.harnessConfig);
  const config = fault ? {} : objectOf(document.value);
  const freshness = objectOf(config.freshness);
  return {
    path,
    fault,
    dimensions: declarations(config.dimensions),
    topics: declarations(config.topics),
    namespaces: new Map(
      arrayOf(config.topics)
        .map(objectOf)
        .map(({ id, namespace }) => [id, stringOf(namespace)]),
    ),
    freshness: {
      defaultDays: numberOf(freshness.default_days) ?? DEFAULT_FRESHNESS.defaultDays,
      byCitationType: new Map(
        Object.entries(objectOf(freshness.by_citation_type)).map(([type, days]) => [type, Number(days)]),
      ),
    },
  };
}
