// For the first line of `mlnd`, and for the roles that `mlnd up` starts.
// A larger young generation lets a request's garbage die before it is ever copied.
export const NODE_FLAGS = ['--max-semi-space-size=32'];
