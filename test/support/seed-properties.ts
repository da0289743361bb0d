import fc from 'fast-check';

// The same cases on every run, so that a failure repeats. TEST_SEED explores others.
fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 1), numRuns: 300 });
