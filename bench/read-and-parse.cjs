// The least that any program must do to know a corpus.
const { readdirSync, readFileSync } = require('node:fs');

const folder = process.argv[2];
for (const name of readdirSync(folder)) JSON.parse(readFileSync(`${folder}/${name}`, 'utf8'));
