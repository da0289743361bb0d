// For the first line of `mlnd`, and for the roles that `mlnd up` starts.
export const NODE_FLAGS = [
  // Left alone, the young generation's size varies with Node's version and the machine's memory. This one, used
  // nearly to its end, outlasts a request of 200 ms. Half of it took 45 MiB less, and such requests 12% more CPU.
  '--max-semi-space-size=32',
  '--minor-gc-task-trigger=95',
  // A full collection comes when the heap has doubled. V8's own choice swings from fourfold, which takes memory,
  // to a tenth more, at which a recovery's buffers set one off every second and live events wait for it.
  '--heap-growing-percent=100',
];
