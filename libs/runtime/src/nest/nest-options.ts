import type { LoggerService } from '@nestjs/common';
import { log } from '../log.js';
import { OperatorError } from '../errors.js';

const logger: LoggerService = {
  log: (message: unknown) => log.debug(message),
  warn: (message: unknown) => log.warn(message),
  error: (message: unknown) => {
    // Nest also throws what it logs at start-up, and an operator's error is to be shown once.
    if (!(message instanceof OperatorError)) log.error(message);
  },
};

/** Makes Nest write to our log, and throw a start-up fault instead of aborting the process. */
export const NEST_OPTIONS = { logger, abortOnError: false };
