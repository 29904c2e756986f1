import { goalRule } from '../file';

export default goalRule({
  code: 'lineage/unlisted',
  severity: 'error',
  explanation: 'findings/ or goals/ is there but cannot be listed, so nothing in the topic can be counted.',
  kinds: ['goal'],
  aboutRecords: true,
  *check({ topic, workspace, document }) {
    if (!topic) return;
    for (const name of ['findings', 'goals'] as const) {
      const fault = workspace.files.listingFault(topic.paths[name]);
      if (fault) yield { span: document.span([]), message: `${name}/ is unreadable: ${fault}.` };
    }
  },
});
