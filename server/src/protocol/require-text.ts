// Checks text that a user gave, and refuses what will not do.
import { sourceFault } from './names';
import { Refusal } from './refusal';
import { listed, quote } from './text';

export function requireText(value: string | undefined, name: string): string {
  if (!value?.trim()) throw new Refusal(`${name} must not be blank.`);
  return value.trim();
}

export function requireOneOf(value: string, options: readonly string[], name: string): string {
  if (!options.includes(value)) {
    throw new Refusal(`${quote(value)} is not ${name}. Use one of ${listed(options, 12)}.`);
  }
  return value;
}

/** As a schema's `uri` format wants it: ASCII, with the rest escaped. */
export function requireSource(url: string): string {
  const fault = sourceFault(url);
  if (fault) throw new Refusal(fault);
  return new URL(url.trim()).href.replace(/[|^`{}\\]|%(?![\da-f]{2})/gi, encodeURIComponent);
}
