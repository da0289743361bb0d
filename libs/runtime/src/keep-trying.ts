import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, OperatorError } from './errors.js';
import { log } from './log.js';

const FIRST_WAIT_MS = 50;
const LONGEST_WAIT_MS = 1000;
const TRIES_BETWEEN_WARNINGS = 10;

/** Outlasts an outage: repeats `work` until it succeeds. Only what needs an operator gets through. */
export async function keepTrying<Result>(what: string, work: () => Promise<Result>): Promise<Result> {
  for (let tries = 0; ; tries++) {
    try {
      return await work();
    } catch (error) {
      if (error instanceof OperatorError) throw error;
      if (tries % TRIES_BETWEEN_WARNINGS === 1)
        log.warn({ cause: messageOf(error) }, `Cannot ${what}; still trying`);
      await sleep(Math.min(FIRST_WAIT_MS * 2 ** tries, LONGEST_WAIT_MS));
    }
  }
}
