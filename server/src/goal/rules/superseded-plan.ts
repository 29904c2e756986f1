import { dirname, isAbsolute } from 'node:path';
import { objectOf, stringOf } from '../../base/json/values';
import { planRule } from '../../plan/file';
import { topicsNear } from '../nearby';

export default planRule({
  code: 'plan/superseded-goal',
  severity: 'warning',
  explanation:
    'The rationale names a goal version that is no longer current, so the plan may research what the goal has since dropped. Plan Update writes a new one.',
  kinds: ['plan'],
  *check({ document, workspace, key }) {
    const versions: string[] =
      stringOf(objectOf(document.value).rationale)?.match(/\bgv-[0-9a-f]{12}\b/g) ?? [];
    if (versions.length === 0) return;
    const topics = topicsNear(workspace, isAbsolute(key) ? dirname(key) : undefined).filter(({ lineage }) =>
      versions.some((version) => lineage.has(version)),
    );
    const [topic] = topics;
    if (!topic || topics.some(({ lineage }) => versions.includes(lineage.current ?? ''))) return;
    yield {
      span: document.span(['rationale']),
      message: `This plan was written for ${versions.find((version) => topic.lineage.has(version))}, which has been superseded. ${topic.name} is now at ${topic.lineage.current}.`,
      fixes: [
        {
          title: 'Plan Update: write a plan for the current version',
          command: 'goalpost.planUpdate',
          args: { topic: topic.folder },
        },
      ],
    };
  },
});
