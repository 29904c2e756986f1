// Letter case, drive letters and patterns.
const assert = require('node:assert/strict');
const { readdirSync, rmSync } = require('node:fs');
const { goalThatRuns } = require('./support.cjs');

module.exports = {
  'letter case makes no other file, and no other topic'() {
    const project = goalThatRuns('x');
    const { version } = project.json('snapshot', 't');
    const lowerDrive = project.root.replace(/^./, (drive) => drive.toLowerCase());
    assert.equal(project.json('topics', lowerDrive).topics[0].topic, project.path('t'));

    const input = JSON.stringify({
      hook_event_name: 'PreToolUse',
      session_id: 's',
      cwd: lowerDrive,
      tool_name: 'Edit',
      tool_input: { file_path: project.path(`T\\Goals\\Goal-${version}.json`) },
    });
    assert.match(project.goalpost(['hook'], { input }).stdout, /"deny"/);

    project.write({ 't/goal.json': project.read('t/goal.json').replace('works', 'moved') });
    assert.match(project.goalpost(['lint', 'T\\Goal.json']).stdout, /goal\/unminted-change/);
  },

  'letter case hides no deleted receipt'() {
    const project = goalThatRuns('node --version exits 0');
    project.commit();
    assert.equal(project.json('prove', 't', '--run').verdict, 'met');
    project.commit();
    assert.equal(project.goalpost(['lint', '--since', 'HEAD', 'T']).status, 0);

    const [receipt] = readdirSync(project.path('t/proofs'));
    rmSync(project.path(`t/proofs/${receipt}`));
    const { status, stdout } = project.goalpost(['lint', '--since', 'HEAD', 'T']);
    assert.equal(status, 1);
    assert.ok(stdout.includes(receipt), stdout);
  },

  'a pattern is expanded'() {
    const project = goalThatRuns('x', { 't/findings/a.json': '{' });
    assert.match(project.goalpost(['lint', 't\\findings\\*.json']).stdout, /a\.json/);
  },
};
