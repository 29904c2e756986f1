// Preloaded, it prints the most memory that the process held, in KiB.
process.on('exit', () => console.error(process.resourceUsage().maxRSS));
