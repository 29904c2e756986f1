// What a dimension, a topic, a plan's id and a source may look like.
import { quote } from './text';

export const DIMENSION_NAME = /^[a-z][a-z0-9_-]*$/;
export const TOPIC_NAME = /^[a-z0-9][a-z0-9-]*$/;

/** A dimension as a person types it, such as "Legal risk", in the form that a goal has it. */
export function dimensionName(typed: string): string {
  return typed.normalize('NFKC').trim().toLowerCase().replace(/\s+/g, '-');
}

export function dimensionNames(typed: string): string[] {
  return typed.normalize('NFKC').split(/[,、]/).map(dimensionName).filter(Boolean);
}

/** The harness's citation gate takes only these. The URL parser alone would pass `htps:/example.org`. */
export function sourceFault(url: string): string | undefined {
  const isValid = /^https?:\/\/[^\s/]\S*$/i.test(url.trim()) && URL.canParse(url.trim());
  return isValid
    ? undefined
    : `${quote(url)} is not a web address. Give the whole of it, starting with https://.`;
}

export const PLAN_ID = /^plan-\d{4}-[0-9a-f]{8}$/;

/** Prose puts punctuation, dashes and emphasis straight after an id. */
export const URN = /urn:[^\s"'`<>()[\]|*‘’“”–—…，。、]*[^\s"'`<>()[\]|*‘’“”–—…，。、.,;:!?_-]/g;
