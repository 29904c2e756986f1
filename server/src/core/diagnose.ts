// Runs the rules over one file.
import { severitiesFor } from '../base/store/settings';
import type { Severity } from '../protocol/protocol';
import { Refusal } from '../protocol/refusal';
import { listed, messageOf } from '../protocol/text';
import type { FileContext } from './file';
import type { Description, Problem, Rule } from './rule';

const MOST_PER_RULE = 100;

export const capped: Description = {
  code: 'goalpost/capped',
  severity: 'info',
  explanation: `A rule found more than ${MOST_PER_RULE} problems in one file, and the rest are not listed. Fix these to see more.`,
};

export const internal: Description = {
  code: 'goalpost/internal',
  severity: 'error',
  explanation:
    'A check failed because of a fault in Goalpost. It is an error so that a file that was not checked never passes as clean.',
};

export const unlistedFolder: Description = {
  code: 'goalpost/unlisted',
  severity: 'error',
  explanation: 'Raised by `lint`. A folder cannot be listed, so whatever is in it was not checked.',
};

export interface Diagnostic extends Problem {
  code: string;
  severity: Severity;
}

let given: readonly Rule[] | undefined;

/** Every subject has rules and refuses what they find, so the list of them all is handed down from `engine/`. */
export function useRules(rules: readonly Rule[]): void {
  given = rules;
}

function allRules(): readonly Rule[] {
  if (!given) throw new Error('engine/rules/all.ts has not been loaded.');
  return given;
}

const START = { start: 0, end: 0 };

function applies(rule: Rule, context: FileContext): boolean {
  return (
    (rule.kinds === 'all' || rule.kinds.includes(context.kind)) &&
    (rule.onBrokenText === true || context.document.faults.length === 0)
  );
}

function run(rule: Rule, context: FileContext, chosen: Severity | undefined): Diagnostic[] {
  const found: Diagnostic[] = [];
  try {
    for (const problem of rule.check(context)) {
      if (found.length === MOST_PER_RULE) {
        found.push({
          code: capped.code,
          severity: capped.severity,
          span: START,
          message: `The list is capped: only the first ${MOST_PER_RULE} ${rule.code} problems are shown.`,
        });
        break;
      }
      const fixes = (problem.fixes ?? []).filter(
        (fix) => context.frozen === undefined || ('command' in fix && !context.isApplied),
      );
      found.push({
        ...problem,
        fixes,
        code: rule.code,
        severity: chosen ?? problem.severity ?? rule.severity,
      });
    }
  } catch (error) {
    found.push(failure(rule.code, error));
  }
  return found;
}

/** A check that throws must never leave a file looking clean. */
export function failure(what: string, error: unknown): Diagnostic {
  return {
    code: internal.code,
    severity: internal.severity,
    span: START,
    message: `Goalpost failed while checking ${what}, so this file may have problems that are not shown: ${messageOf(error)}`,
  };
}

/** A mistake hides what merely follows from it, and is as grave as what it hides. A gate is told everything. */
function mistakesFirst(found: Diagnostic[], rules: readonly Rule[]): Diagnostic[] {
  const ruleOf = ({ code }: Diagnostic): Rule | undefined => rules.find((rule) => rule.code === code);
  const isMistake = (problem: Diagnostic): boolean =>
    problem.typo === true ||
    (problem.severity === 'error' && !ruleOf(problem)?.aboutRecords && !ruleOf(problem)?.assumesIntent);
  if (!found.some(isMistake)) return found;
  const hidesError = found.some((problem) => ruleOf(problem)?.assumesIntent && problem.severity === 'error');
  return found
    .filter((problem) => !ruleOf(problem)?.assumesIntent)
    .map((problem) => (hidesError && isMistake(problem) ? { ...problem, severity: 'error' } : problem));
}

/** What each rule finds, one rule at a time, so that a caller can give way between them. */
export function* ruleByRule(context: FileContext, rules = allRules()): Generator<Diagnostic[]> {
  const severities = severitiesFor(context.workspace, context.key);
  for (const rule of rules) {
    const chosen = applies(rule, context) ? severities[rule.code] : 'off';
    if (chosen !== 'off') yield run(rule, context, chosen);
  }
}

export function inTextOrder(found: Diagnostic[]): Diagnostic[] {
  return found.sort((a, b) => a.span.start - b.span.start);
}

export function diagnose(context: FileContext, rules = allRules()): Diagnostic[] {
  const found = [...ruleByRule(context, rules)].flat();
  return inTextOrder(context.editor ? mistakesFirst(found, rules) : found);
}

/** Of the text itself, by the rules' own severities: turning a rule down does not make the owning program accept the file. */
export function problemsOf(context: FileContext, severity: Severity): Diagnostic[] {
  return allRules()
    .flatMap((rule) => (!rule.aboutRecords && applies(rule, context) ? run(rule, context, undefined) : []))
    .filter((problem) => problem.severity === severity);
}

export function refuseErrors(context: FileContext, what: string): void {
  const errors = problemsOf(context, 'error');
  if (errors.length > 0) {
    throw new Refusal(
      `${what}: ${listed(
        errors.map((error) => context.document.describe(error)),
        3,
      )}`,
    );
  }
}
