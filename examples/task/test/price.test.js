import assert from 'node:assert/strict';
import { test } from 'node:test';
import { half, withTax } from '../price.js';

test('tax is a fifth', () => {
  assert.equal(withTax(100), 120);
});

test('halves round up', () => {
  assert.equal(half(3), 2);
});
