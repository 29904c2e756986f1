exports.half = (n) => Math.floor(n / 2);
exports.tax = (n) => n * 1.2;
