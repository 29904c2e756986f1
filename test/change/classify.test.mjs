// Sorting tests from the results of runs, with no git and no runner.
import { expect, test } from 'vitest';
import { classify } from '../../server/src/change/classify';
import { Expectations } from '../../server/src/change/expectations';
import { testKeyOf, TestResults } from '../../server/src/change/test-results';

const TEST = { file: 'a.test.js', name: 'a' };

function resultsWith(status) {
  const results = new TestResults();
  results.add({ file: 'b.test.js', name: 'b', status: 'passed' });
  if (status !== 'absent') results.add({ ...TEST, status });
  results.hasSucceeded = status !== 'failed';
  return results;
}

test.each([
  // At the start, now, as it was written, and the groups that it is then in.
  ['failed', 'passed', 'passed', ['fixed']],
  ['failed', 'failed', 'failed', ['open']],
  ['failed', 'passed', 'failed', ['open', 'changed']],
  ['failed', 'skipped', 'failed', ['open', 'changed']],
  ['passed', 'passed', 'passed', []],
  ['passed', 'failed', 'failed', ['broken']],
  ['passed', 'passed', 'failed', ['broken', 'changed']],
  ['passed', 'absent', 'failed', ['broken', 'changed']],
  ['passed', 'absent', 'passed', ['dropped']],
  ['absent', 'failed', 'absent', ['broken']],
])('a test that was %s, is %s, and as written is %s, is in %j', (atStart, now, asWritten, wanted) => {
  const baseline = { failing: atStart === 'failed' ? [TEST] : [], flaky: [] };
  const passedBefore = [{ file: 'b.test.js', name: 'b' }, ...(atStart === 'passed' ? [TEST] : [])];

  const groups = classify(new Expectations(baseline, baseline.failing, []), {
    now: resultsWith(now),
    asWritten: resultsWith(asWritten),
    accepted: [],
    passedBefore: new Set(passedBefore.map(testKeyOf)),
    hasSourceChange: true,
    takesCommandAsItIs: false,
  });
  expect(Object.keys(groups).filter((name) => groups[name].length > 0)).toEqual(wanted);
});
