const { test } = require('node:test');
const assert = require('node:assert');
const cart = require('../cart');
test('empty', () => {
  assert.equal(cart.empty(), 1);
});
