// For the first line of `mlnd`, and for the roles that `mlnd up` starts.
export const NODE_FLAGS = [
  // Left alone, the young generation's size varies with Node's version and the machine's memory. At this one a
  // request's garbage dies before it is ever copied; twice as much took 30 MiB more, and saved no CPU.
  '--max-semi-space-size=16',
  // A full collection comes when the heap has doubled. V8's own choice swings from fourfold, which takes memory,
  // to a tenth more, at which a recovery's buffers set one off every second and live events wait for it.
  '--heap-growing-percent=100',
];
