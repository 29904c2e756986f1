// Stands in for git under Wine, where none can be installed. It hands each call to this machine's own, over loopback.
const { readFileSync } = require('node:fs');

const args = process.argv.slice(2);
const takesInput = args.some((arg) => /^--(?:stdin|batch|index-info)/.test(arg));
const input = takesInput ? readFileSync(0, 'utf8') : '';
const variables = Object.entries(process.env).filter(([name]) => name.startsWith('GIT_'));
const body = JSON.stringify({ args, cwd: process.cwd(), input, variables });

const request = require('node:http').request(
  process.env.GOALPOST_GIT_SERVER,
  { method: 'POST' },
  async (response) => {
    const { status, stdout, stderr } = await require('node:stream/consumers').json(response);
    process.stdout.write(Buffer.from(stdout, 'base64'));
    process.stderr.write(stderr);
    process.exitCode = status;
  },
);
request.end(body);
