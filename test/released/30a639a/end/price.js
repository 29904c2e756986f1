exports.half = (n) => Math.ceil(n / 2);
exports.tax = (n) => n + 10;
