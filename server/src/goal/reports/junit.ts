// A decision as JUnit XML.
import type { CheckStatus, Decision } from '../../protocol/proof';
import { escapeXml } from '../../protocol/text';

function lines(text: string): string {
  return text.split(/\r?\n/).map(escapeXml).join('\n');
}

/** A check that is not decided is an error rather than a skip, so that no report shows green for a goal that is not met. */
export function asJunit(topic: string, { version, checks }: Decision): string {
  const having = (wanted: CheckStatus): number => checks.filter(({ status }) => status === wanted).length;
  const cases = checks.map(({ id, status, note, assertion, output }) => {
    const tag = { met: undefined, unmet: 'failure', unknown: 'error' }[status];
    const body = [
      tag && `<${tag} message="${escapeXml(note)}">${lines(assertion)}</${tag}>`,
      output && `<system-out>${lines(output)}</system-out>`,
    ];
    return `    <testcase classname="${escapeXml(topic)}" name="${escapeXml(id)}">${body.filter(Boolean).join('')}</testcase>\n`;
  });
  const totals = `tests="${checks.length}" failures="${having('unmet')}" errors="${having('unknown')}"`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${totals}>\n  <testsuite name="${escapeXml(topic)} ${version}" ${totals}>\n${cases.join('')}  </testsuite>\n</testsuites>\n`;
}
