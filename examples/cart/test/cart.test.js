import assert from 'node:assert/strict';
import { test } from 'node:test';
import { count, price, tax, total } from '../cart.js';

const lines = [
  { amount: 2, cents: 350 },
  { amount: 1, cents: 299 },
];

test('counts the items', () => {
  assert.equal(count(lines), 3);
});

test('adds up the lines', () => {
  assert.equal(price(lines), 999);
});

test('rounds the tax', () => {
  assert.equal(tax(999), 200);
});

test('adds the tax to the price', () => {
  assert.equal(total(lines), 1199);
});
