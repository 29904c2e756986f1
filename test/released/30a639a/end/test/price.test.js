const test = require('node:test');
const assert = require('node:assert');
const price = require('../price');
test('tax', () => assert.equal(price.tax(100), 110));
test('half', () => assert.equal(price.half(3), 2));
