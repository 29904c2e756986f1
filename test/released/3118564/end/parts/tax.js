module.exports = () => 1;
