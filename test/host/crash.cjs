const assert = require('node:assert/strict');
const { codes, documents, eventually, extension, open, type, write } = require('./support.cjs');

describe('a server that crashes', () => {
  it('is started again, with the unsaved text, and leaves no old diagnostic behind', async () => {
    const { item, plan } = await documents();
    const client = await (await extension()).server.client();
    write({ 'closed.plan.json': plan([item('a', ['a'])]), 'crash.plan.json': plan([item('a', ['gone'])]) });
    const editor = await open('crash.plan.json');
    await eventually(() =>
      assert.deepEqual(
        [codes('crash.plan.json'), codes('closed.plan.json')],
        [['plan/unknown-dependency'], ['plan/cycle']],
      ),
    );
    client._serverProcess.kill('SIGKILL');
    write({ 'closed.plan.json': plan([item('a')]) });
    await type(editor, '"gone"', '"a"');
    await eventually(() =>
      assert.deepEqual([codes('crash.plan.json'), codes('closed.plan.json')], [['plan/cycle'], []]),
    );
  });
});
