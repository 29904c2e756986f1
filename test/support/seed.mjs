import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.GOALPOST_SEED ?? 20260301) });
