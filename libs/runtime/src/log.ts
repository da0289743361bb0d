import { destination, pino } from 'pino';
import pretty from 'pino-pretty';

/** The process's log, on standard error: JSON, or plain lines on a terminal. Give it ids, never payloads or secrets. */
export const log = pino(
  {
    base: null,
    formatters: { level: (level) => ({ level }) },
    timestamp: pino.stdTimeFunctions.isoTime,
    // Errors of got, pg and TypeORM carry headers, bodies and query parameters as properties.
    serializers: {
      err: (error: Error) => ({ type: error.name, message: error.message, stack: error.stack }),
    },
  },
  process.stderr.isTTY ? pretty({ destination: 2, sync: true, singleLine: true }) : destination(2),
);
