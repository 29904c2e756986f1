// Amounts are in cents. Each step's answer is in the comment above it.

export function count(lines) {
  return lines.reduce((sum, line) => sum + line.amount, 0);
}

// lines.reduce((sum, line) => sum + line.amount * line.cents, 0)
export function price(lines) {
  return lines.length;
}

// Math.round(cents * 0.2)
export function tax(cents) {
  return cents;
}

// price(lines) + tax(price(lines))
export function total(lines) {
  return lines.length;
}
