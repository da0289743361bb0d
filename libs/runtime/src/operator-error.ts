/** A fault that the operator can mend. It is shown as one line, with no stack trace. */
export class OperatorError extends Error {}
