import { log } from './log.js';
import { OperatorError } from './errors.js';

/** Ends the process on a fault: one line if the operator can mend it, else a stack trace. */
export function exitWith(error: unknown): never {
  if (error instanceof OperatorError) process.stderr.write(`mlnd: ${error.message}\n`);
  else log.fatal({ err: error }, 'Stopping on a fault');
  process.exit(1);
}
