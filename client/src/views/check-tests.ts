// Checks in the Testing view.
import { basename, join } from 'node:path';
import {
  Disposable,
  Range,
  TestMessage,
  TestRunProfileKind,
  TestRunRequest,
  tests,
  Uri,
  type CancellationToken,
  type TestItem,
  type TestRun,
} from 'vscode';
import { coalesceRuns } from '../../../server/src/protocol/latest';
import {
  STATUS_GLYPHS,
  verdictInWords,
  verdictOf,
  type CheckState,
  type Decision,
} from '../../../server/src/protocol/proof';
import {
  escapeForEditor,
  escapeForTerminal,
  messageOf,
  shownCommand,
} from '../../../server/src/protocol/text';
import { consentFor } from '../commands/consent';
import { runAlone, showProgress } from '../commands/running';
import { announce, reportRefusal } from '../reports';
import type { Server } from '../server';

type Status = CheckState['status'] | 'partly met';

/** The editor shows a goal as passed when one check has passed and the rest are skipped, so that needs a state of its own. */
function statusOfGoal(checks: readonly CheckState[]): Status {
  const verdict = verdictOf(checks);
  return verdict === 'unknown' && checks.some(({ status }) => status === 'met') ? 'partly met' : verdict;
}

/** Each goal's checks as tests in the Testing view. Their states follow the draft, the findings and each proof. */
export class CheckTests implements Disposable {
  readonly controller = tests.createTestController('goalpost', 'Goal checks');
  readonly #listeners: Disposable;
  readonly #refreshSoon = coalesceRuns(() => this.#refresh());
  readonly #shown = new WeakMap<TestItem, Status>();
  /** The topics that are being run. That run will show how they stand. */
  readonly #running = new Set<string>();

  constructor(private readonly server: Server) {
    this.controller.createRunProfile(
      'Decide',
      TestRunProfileKind.Run,
      // The editor offers Cancel only until this settles.
      async (request, token) => void (await reportRefusal(() => this.#runAll(request, token))),
      true,
    );
    this.#listeners = Disposable.from(
      server.onDidChange(this.#refreshSoon),
      server.onDidEdit(({ fileName }) => basename(fileName) === 'goal.json', this.#refreshSoon),
    );
  }

  dispose(): void {
    Disposable.from(this.#listeners, this.controller).dispose();
  }

  #show(run: TestRun, item: TestItem, status: Status, lines: string[]): void {
    this.#shown.set(item, status);
    run.appendOutput(`${lines.map(escapeForTerminal).join('\r\n')}\r\n`, undefined, item);

    const message = new TestMessage(escapeForTerminal(lines[0] ?? ''));
    if (status === 'met') {
      run.passed(item);
    } else if (status === 'unmet') {
      run.failed(item, item.parent ? message : []);
    } else if (status === 'partly met') {
      run.errored(item, new TestMessage('Some of its checks are not decided.'));
    } else {
      run.skipped(item);
    }
  }

  /** An icon changes only in a run, so this is one that takes no focus and is not kept. */
  #showChanges(changes: Map<TestItem, Status>): void {
    for (const item of changes.keys()) if (this.#running.has((item.parent ?? item).id)) changes.delete(item);
    if (changes.size === 0) return;
    const request = new TestRunRequest([...changes.keys()], undefined, undefined, false, true);
    const run = this.controller.createTestRun(request, 'Checks that changed', false);
    for (const [item, status] of changes) {
      this.#show(run, item, status, [`${item.label}: ${item.description}`]);
    }
    run.end();
  }

  async #refresh(): Promise<void> {
    const { controller } = this;
    const { topics } = (await this.server.run('topics', {})).result;
    const changes = new Map<TestItem, Status>();
    // A finished task is history, and says nothing of today's code.
    const open = topics.filter(({ finished }) => !finished);
    controller.items.replace(
      open.map(({ topic, name, checks }) => {
        const uri = Uri.file(join(topic, 'goal.json'));
        const parent =
          controller.items.get(topic) ?? controller.createTestItem(topic, escapeForEditor(name), uri);
        parent.description = verdictInWords(checks);
        if (statusOfGoal(checks) !== (this.#shown.get(parent) ?? 'unknown')) {
          changes.set(parent, statusOfGoal(checks));
        }
        const items = [...new Map(checks.map((check) => [check.id, check])).values()]
          .filter(({ id }) => /^[\w-]+$/.test(id))
          .map(({ id, status, note, line }) => {
            const item = parent.children.get(id) ?? controller.createTestItem(id, id, uri);
            const description = escapeForEditor(`${STATUS_GLYPHS[status]} ${note}`);
            if (status !== (this.#shown.get(item) ?? 'unknown')) changes.set(item, status);
            return Object.assign(item, { description, range: new Range(line, 0, line, 0) });
          });
        parent.children.replace(items);
        return parent;
      }),
    );
    this.#showChanges(changes);
  }

  async #runAll(request: TestRunRequest, token: CancellationToken): Promise<void> {
    const chosen = request.include ?? [...this.controller.items].map(([, item]) => item);
    const items = chosen.flatMap((item) =>
      item.parent ? [item] : [...item.children].map(([, child]) => child),
    );
    const wanted = items.filter(
      (item) => !request.exclude?.some((other) => other === item || other === item.parent),
    );
    for (const topic of new Set(wanted.map(({ parent }) => parent?.id ?? ''))) {
      if (!token.isCancellationRequested) {
        await this.run(
          topic,
          wanted.filter(({ parent }) => parent?.id === topic).map(({ id }) => id),
          request,
          token,
        );
      }
    }
  }

  run(
    topic: string,
    only?: string[],
    request?: TestRunRequest,
    token?: CancellationToken,
  ): Promise<Decision> {
    return runAlone(topic, `checks ${only?.join()}`, () => this.#runNow(topic, only, request, token));
  }

  async #runNow(
    topic: string,
    only?: string[],
    request?: TestRunRequest,
    token?: CancellationToken,
  ): Promise<Decision> {
    const consent = await consentFor(this.server, topic, only);
    await this.#refresh();
    const parent = this.controller.items.get(topic);
    const items = [...(parent?.children ?? [])]
      .map(([, item]) => item)
      .filter(({ id }) => only?.includes(id) ?? true);
    const run = this.controller.createTestRun(
      request ?? new TestRunRequest([parent ?? []].flat(), undefined, undefined, false, true),
      escapeForEditor(basename(topic)),
      // After a reload, a result that the editor had kept would be shown whatever the code is by then.
      false,
    );

    this.#running.add(topic);
    try {
      items.forEach((item) => run.started(item));
      const title = `Checking ${basename(topic)}`;
      const done = await showProgress(
        this.server,
        title,
        'checks',
        { topic, only, consent },
        run.token,
        token ?? run.token,
      );
      const { checks, directory } = done.result;

      for (const { id, status, note, assertion, command, output = '' } of checks) {
        const item = items.find((each) => each.id === id);
        const ran = command === undefined ? [] : [shownCommand(command), `in ${directory}`];
        if (item) {
          this.#show(run, item, status, [`${id}: ${note}. ${assertion}`, ...ran, ...output.split(/\r?\n/)]);
        }
      }
      if (parent) this.#show(run, parent, statusOfGoal(checks), [done.summary]);

      if (!request && !only) announce(done);
      return done.result;
    } catch (error) {
      for (const item of items) this.#show(run, item, 'unknown', [messageOf(error)]);
      throw error;
    } finally {
      run.end();
      this.#running.delete(topic);
      this.#refreshSoon();
    }
  }
}
