// For the first line of `mlnd`, and for the roles that `mlnd up` starts.
// Left alone, the young generation's size varies with Node's version and the machine's memory. At this one a
// request's garbage dies before it is ever copied; twice as much took 40 MiB more, and saved CPU only
// with slow receivers (about 5%).
export const NODE_FLAGS = ['--max-semi-space-size=16'];
