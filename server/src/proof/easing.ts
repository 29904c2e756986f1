import { isDeepStrictEqual } from 'node:util';
import { implies } from '../checks/expectation';
import { isWithinFilters } from '../checks/filters';
import { methodOf } from '../checks/verify';
import { checksOf, checkTextOf, type Goal } from '../goal/goal';
import type { CheckChange, CheckText } from '../protocol/proof';

function isAsStrict(now: CheckText, was: CheckText): boolean {
  const [strict, loose] = [methodOf(now.verify), methodOf(was.verify)];
  if (strict.kind === 'command' && loose.kind === 'command')
    return strict.command === loose.command && implies(strict.expectation, loose.expectation, false);
  if (strict.kind !== 'counted' || loose.kind !== 'counted')
    return now.assertion === was.assertion && now.verify === was.verify;
  // Counting fewer findings is stricter toward a floor, and looser toward a ceiling.
  const [side] = loose.expectation.comparator;
  return (
    implies(strict.expectation, loose.expectation, true) &&
    (side === '<' || isWithinFilters(strict.filters, loose.filters)) &&
    (side === '>' || isWithinFilters(loose.filters, strict.filters))
  );
}

/** Every check that differs between two versions. It is eased unless some check of the later one is at least as strict. */
export function checkChangesOf(before: Goal, after: Goal): CheckChange[] {
  const [old, now] = [checksOf(before), checksOf(after)];
  const byId = new Map(now.map((check) => [check.id, check]));
  const had = new Set(old.map(({ id }) => id));
  const altered = old.flatMap((was) => {
    const check = byId.get(was.id);
    if (check && isDeepStrictEqual(checkTextOf(check), checkTextOf(was))) return [];
    return [
      {
        id: was.id,
        before: checkTextOf(was),
        after: check ? checkTextOf(check) : null,
        eased: !now.some((other) => isAsStrict(other, was)),
      },
    ];
  });
  return [
    ...altered,
    ...now
      .filter(({ id }) => !had.has(id))
      .map((check) => ({ id: check.id, before: null, after: checkTextOf(check), eased: false })),
  ];
}
