// What Harnery said of folders that it wrote, and of the files that a governor is created from.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkFiles } from '../../server/src/engine/lint-files';
import { CONFORMANCE, recorded } from '../support/conformance.mjs';
import { newWorkspace } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';

describe.skipIf(!CONFORMANCE)('the state of each plan agrees with Harnery', () => {
  test.each(recorded('operator/expected.json'))(
    '$folder',
    async ({ folder, now, unreadable, plans, work }) => {
      const copy = Folder.copyOf(join(CONFORMANCE, 'operator', folder));
      for (const name of Object.keys(copy.contents())) copy.edit(name, /\/project\b/g, copy.root);
      const ask = (...args) =>
        copy.goalpost('plan', ...args, '--format', 'json', { env: { GOALPOST_NOW: now } });
      const [found] = (await ask('list')).json().governors;
      expect(found.unreadable !== null).toBe(unreadable !== null);
      if (unreadable !== null) return;
      const byId = (rows) => Object.fromEntries(rows);
      expect(
        byId(
          found.plans.map((plan) => [
            plan.id,
            [plan.status, plan.reason, plan.approvable, plan.review_findings.map(({ code }) => code)],
          ]),
        ),
      ).toEqual(
        byId(
          plans.map((plan) => [
            plan.plan,
            [plan.status, plan.reason ?? expect.any(String), plan.approve?.ok ?? null, plan.findings],
          ]),
        ),
      );
      expect(byId(found.work.map(({ id, state, next_action }) => [id, [state, next_action]]))).toMatchObject(
        byId(work.map(({ id, state, next_action }) => [id, [state, next_action]])),
      );
      for (const { plan, candidate, retry } of plans) {
        const mine = found.plans.find(({ id }) => id === plan);
        if (retry) expect(/ retry /.test(mine.next ?? ''), `retry of ${plan}`).toBe(retry.ok);
        if (!candidate?.keys) continue;
        expect((await ask('refused', mine.folder)).json().work.map(({ key }) => key)).toEqual(candidate.keys);
      }
    },
  );
});

describe.skipIf(!CONFORMANCE)(
  'a team, a mission and a policy are judged as `harn governor create` judges them',
  () => {
    test.each(recorded('operator/create.json'))('$name', async ({ name, files, accepted }) => {
      const checked = await checkFiles(newWorkspace(), [new Folder(files).root]);
      const found = checked.files.flatMap(({ diagnostics }) => diagnostics);
      const dependsOnFlags = /^(replans equal|budget 24|mission without policy|neither mission)/.test(name);
      expect(
        found.some(({ severity }) => severity === 'error'),
        JSON.stringify(found),
      ).toBe(!accepted && !dependsOnFlags);
      expect(found.some(({ code }) => code === 'policy/needs-flag')).toBe(dependsOnFlags);
    });
  },
);
