import { listed } from '../../../protocol/text';
import { researchRule } from '../file';

export default researchRule({
  code: 'finding/duplicate-id',
  severity: 'error',
  explanation:
    'Two files in findings/ have the same `@id`. The first by file name counts, and the others do not.',
  kinds: ['finding'],
  *check({ finding, topic, place, document }) {
    const files = finding && place === 'findings' ? topic?.corpus?.duplicates.get(finding.id) : undefined;
    if (!files || !topic) return;
    const others = files.filter(({ name }) => name !== finding?.name).slice(0, 20);
    yield {
      span: document.span(['@id']),
      message: `${listed(others.map(({ name }) => name))} has the same id. Only ${files[0]?.name} is counted.`,
      related: others.map((other) => ({ key: topic.pathOf(other), message: 'The same id' })),
    };
  },
});
