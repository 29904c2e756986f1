export function half(cents) {
  return Math.floor(cents / 2);
}

export function withTax(cents) {
  return Math.round(cents * 1.2);
}
