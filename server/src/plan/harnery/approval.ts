// What Harnery checks around a plan's own graph before it approves.
import { isDeepStrictEqual } from 'node:util';
import { sha256 } from '../../base/json/canonical';
import {
  arrayOf,
  isObject,
  objectOf,
  prettyJson,
  stringsOf,
  type JsonObject,
  type JsonPath,
} from '../../base/json/values';
import { asDocument } from '../../base/store/files';
import { quote } from '../../protocol/text';
import { lastEvent } from '../events';
import { KEY_PATTERN } from '../plan';
import { fatalFaultIn, MOST_STORED_BYTES, reviewDigest } from '../stored';
import { DamagedContext, unlessDamaged, type Governor } from './governor';

const MOST_WORK_BYTES = 128 * 1024;

function requireReadable(governor: Governor, id: string): void {
  const { files } = governor.workspace;
  for (const name of ['request.json', 'proposal.json', 'review.json']) {
    const path = governor.planFile(id, name);
    const value = name === 'request.json' ? governor.object(path) : governor.optional(path);
    const document = files.read(path, asDocument);
    if (!value || !document) continue;
    if (document.bom) throw governor.damage(path, 'starts with a byte order mark.');
    if (Buffer.byteLength(document.source) > MOST_STORED_BYTES) {
      throw governor.damage(path, 'is over 256 KiB.');
    }
    const fault = name === 'proposal.json' ? fatalFaultIn(value, id) : undefined;
    if (fault) throw governor.damage(path, `${fault}.`);
    if (name === 'review.json' && reviewDigest(objectOf(value.final_candidate)) !== value.candidate_sha256) {
      throw governor.damage(path, 'contradicts its own digest.');
    }
  }
  const path = governor.planFile(id, 'events.jsonl');
  if (governor.planEvents(id).some(({ seq }, at) => seq !== undefined && seq !== at + 1)) {
    throw governor.damage(path, 'has misnumbered events.');
  }
  for (const file of governor.filesOfLog(path)) {
    if (/[^\n]$/.test(files.read(file, asDocument)?.text.slice(-1) ?? '')) {
      throw governor.damage(file, 'lacks its final newline.');
    }
  }
}

/** Why Harnery cannot read the governor at all. */
export function unreadableBecause(governor: Governor): string | undefined {
  try {
    governor.object(governor.intentPath);
    for (const id of governor.planIds()) requireReadable(governor, id);
    return undefined;
  } catch (error) {
    if (error instanceof DamagedContext) return error.message;
    throw error;
  }
}

export interface Blocker {
  message: string;
  /** Where in the proposal to say it. Absent for what may pass, or be so only on this machine. */
  at?: JsonPath;
}

function* ofReview(governor: Governor, id: string): Generator<Blocker> {
  if (!isObject(governor.policy().review)) return;
  const review = governor.optional(governor.planFile(id, 'review.json'));
  if (review?.status !== 'passed' || !lastEvent(governor.planEvents(id), 'plan.reviewed')) {
    yield {
      at: ['plan_id'],
      message: `The policy asks for a review, and this plan ${review ? 'has passed none' : 'has no review.json'}.`,
    };
  }
}

function* ofItems(governor: Governor, id: string, items: JsonObject[]): Generator<Blocker> {
  const templates = objectOf(governor.policy().templates);
  const seen = new Set<unknown>();
  for (const [index, { key, template, title, objective, acceptance, dependencies }] of items.entries()) {
    const { path, sha256: frozen } = objectOf(objectOf(templates[String(template)]).workflow);
    if (typeof path === 'string' && !seen.has(template)) {
      const script = governor.workspace.files.readSaved(path, asDocument);
      if (!script) {
        yield { message: `The script of the template ${quote(String(template))} is missing: ${path}` };
      } else if (!script.isUndecoded && sha256(script.source) !== frozen) {
        yield {
          at: ['work', index, 'template'],
          message: `The script of the template ${quote(String(template))} has changed since the governor was created: ${path}`,
        };
      }
    }
    seen.add(template);
    const needs = stringsOf(dependencies).map((name) =>
      items.some((item) => item.key === name) ? `${id}-${name}` : name,
    );
    const wanted = { title, objective, acceptance, dependencies: needs };
    const existing = KEY_PATTERN.test(String(key))
      ? governor.optional(governor.workPath(`${id}-${String(key)}`))
      : undefined;
    if (existing && !isDeepStrictEqual({ ...existing, ...wanted }, existing)) {
      yield {
        at: ['work', index, 'key'],
        message: `An approval that broke off created ${id}-${String(key)}, and this item is no longer the same.`,
      };
    }
    if (Buffer.byteLength(prettyJson(wanted)) > MOST_WORK_BYTES) {
      yield { at: ['work', index, 'key'], message: 'As stored work, this item would be over 128 KiB.' };
    }
  }
}

/** For a plan that is proposed. The faults of its graph are the rules' to find. */
export function blockersAround(governor: Governor, id: string, proposal: JsonObject): Blocker[] {
  const unreadable = unreadableBecause(governor);
  const root = (): Blocker[] =>
    governor.request(id).prior_root_work_id === governor.activeRoot()
      ? []
      : [{ at: ['plan_id'], message: 'Another plan has been applied since this one was asked for.' }];
  return [
    ...(governor.isRunning() ? [{ message: 'The governor is running, and holds its lease.' }] : []),
    ...(unreadable ? [{ message: `The governor is unreadable: ${unreadable}` }] : []),
    ...(proposal.decision === 'attention'
      ? [{ message: 'A plan that asks for attention cannot be approved.' }]
      : []),
    ...(unlessDamaged(() => [
      ...ofReview(governor, id),
      ...root(),
      ...ofItems(governor, id, arrayOf(proposal.work).map(objectOf)),
    ]) ?? []),
  ];
}
