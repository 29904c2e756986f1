module.exports = {};
for (const name of require('fs').readdirSync(`${__dirname}/parts`)) module.exports[name.slice(0, -3)] = require(`./parts/${name}`);
