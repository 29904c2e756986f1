const { test } = require('node:test');
const assert = require('node:assert');
const cart = require('../cart');
test('price', () => {
  assert.equal(cart.price(), 1);
});
test('tax', () => {
  assert.equal(cart.tax(), 1);
});
