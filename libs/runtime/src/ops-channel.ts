// How `mlnd up` reads the probes and metrics of its child processes, to show them all on one port.
import type { ChildProcess } from 'node:child_process';
import pTimeout from 'p-timeout';
import { register } from 'prom-client';
import type { Health } from './health.js';

const ANSWER_WITHIN_MS = 5000;

interface Answers {
  metrics: object[];
  problems: string[];
}

interface Question {
  id: string;
  asks: keyof Answers;
}

/** The child's side. A process that was started without a channel is never asked. */
export function answerParent(health: Health): void {
  process.on('message', ({ id, asks }: Question) => {
    const answering: Promise<unknown> = asks === 'metrics' ? register.getMetricsAsJSON() : health.problems();
    // The parent times out on a failure, and says so.
    answering.then((answer) => process.send?.({ id, answer })).catch(() => undefined);
  });
}

/** The parent's side. An answer is undefined if the child is gone or stuck. */
export function questionerOf(child: ChildProcess) {
  const waiting = new Map<string, (answer: never) => void>();
  child.on('message', ({ id, answer }: { id: string; answer: never }) => waiting.get(id)?.(answer));

  return async <Asks extends keyof Answers>(asks: Asks): Promise<Answers[Asks] | undefined> => {
    const id = crypto.randomUUID();
    const answer = new Promise<Answers[Asks] | undefined>((resolve) => {
      waiting.set(id, resolve);
      child.send({ id, asks } satisfies Question, (error) => error && resolve(undefined));
    });
    return pTimeout(answer, { milliseconds: ANSWER_WITHIN_MS, fallback: () => undefined }).finally(() =>
      waiting.delete(id),
    );
  };
}
