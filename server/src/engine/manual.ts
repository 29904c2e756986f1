// Writes docs/rules.md, and each rule's page, from the rules' descriptions.
import type { Description } from '../core/rule';
import { DESCRIPTIONS } from './rules/all';

export function entryFor({ code, severity, explanation, fix }: Description, heading = '#'): string {
  return `${heading} ${code}\n\nSeverity: ${severity}.\n\n${explanation}\n${fix ? `\nFix: ${fix}\n` : ''}`;
}

/** The name of the page that the build writes for a code, in dist/rules. */
export function pageFor(code: string): string {
  return `${code.replace('/', '-')}.md`;
}

export function manual(): string {
  const introduction = `# Rules

<!-- Generated from the rules' own descriptions by \`npm run docs\`. -->

An error is something that the owning program would refuse, or a broken lineage. A warning is accepted
there but is probably wrong. To change a severity, see [settings](formats.md#settings).
`;
  return [introduction, ...DESCRIPTIONS.map((description) => entryFor(description, '##'))].join('\n');
}
