// pytest reports through its own JUnit XML, which needs no plugin of ours on the project's path.
import type { JunitCase } from './junit';
import { fullName, WHOLE_FILE, type TestRecord } from './reporters/records';

/** Only the older family of the format names a test's file. */
export function pytestOptions(report: string): string {
  return `--junitxml='${report.replaceAll("'", `'"'"'`)}' -o junit_family=xunit1 --continue-on-collection-errors`;
}

/** A class's name starts with its module's. The `file` is where the function is, which for an inherited test is elsewhere. */
function splitClassname({ file = '', classname }: JunitCase): { file: string; classes: string[] } {
  const module = file.replace(/\.py$/, '').replace(/[\\/]/g, '.');
  const parts = classname.split('.');
  if (`${classname}.`.startsWith(`${module}.`)) {
    return { file, classes: parts.slice(module.split('.').length) };
  }

  const firstClass = parts.findIndex((part) => /^\p{Lu}/u.test(part));
  const end = firstClass > 0 ? firstClass : parts.length;
  return { file: `${parts.slice(0, end).join('/')}.py`, classes: parts.slice(end) };
}

export function recordOfPytest(testCase: JunitCase): TestRecord {
  const { classname, name, status, message } = testCase;
  // A file that could not be collected has no class. Nor has the entry of a run that was broken off.
  if (classname === '') {
    return { file: testCase.file ?? '', name: WHOLE_FILE, status: name ? status : 'skipped', message };
  }
  const { file, classes } = splitClassname(testCase);
  return { file, name: fullName([...classes, name]), status, message };
}
