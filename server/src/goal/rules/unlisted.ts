import { rule } from '../../core/rule';

export default rule({
  code: 'lineage/unlisted',
  severity: 'error',
  explanation: 'findings/ or goals/ is there but cannot be listed, so nothing in the topic can be counted.',
  kinds: ['goal'],
  aboutRecords: true,
  *check({ topic, workspace, document }) {
    if (!topic) return;
    for (const [name, fault] of [
      ['findings', topic.index.fault],
      ['goals', workspace.files.listingFault(topic.paths.goals)],
    ]) {
      if (fault) yield { span: document.span([]), message: `${name}/ is unreadable: ${fault}.` };
    }
  },
});
