import pg from 'pg';
import type { HistoryQueries, Site } from '../systems/system.js';
import { untilNone } from '../until.js';

/** Reads a system's history straight from its Postgres, on a connection whose CPU time is not the system's. */
export class History {
  #deliveries = 0;

  private constructor(
    private readonly client: pg.Client,
    private readonly queries: HistoryQueries,
    readonly backendPid: number,
  ) {}

  static async open({ stack, databaseUrl }: Site, queries: HistoryQueries): Promise<History> {
    const options = '-c max_parallel_workers_per_gather=0 -c jit=off';
    const client = new pg.Client({ connectionString: databaseUrl, options });
    await client.connect();
    stack.onClose(() => client.end());
    const { rows } = await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
    return new History(client, queries, Number(rows[0]?.pid));
  }

  /**
   * Waits until it holds that much. A count sees the tables as they were when it began, so the answer is what
   * `readClocks` gave just before the count that succeeded: the time that counting takes is not the system's either.
   */
  async complete<Clocks>(
    expected: { events: number; deliveries: number },
    readClocks: () => Clocks,
  ): Promise<Clocks> {
    const { deliveries, events } = this.queries;
    const shortfall = (rows: string, count: number) =>
      `(SELECT greatest(0, ${count} - count(*)) FROM (${rows}) AS held)`;
    const missing = `${shortfall(deliveries, expected.deliveries)} + ${events ? shortfall(events, expected.events) : 0}`;
    let clocks!: Clocks;
    const count = () => {
      clocks = readClocks();
      return this.#number(missing);
    };
    await untilNone('Rows of history', count, { everyMs: 40 });
    this.#deliveries = expected.deliveries;
    return clocks;
  }

  /** The slow check, for after the clocks have stopped: that no repeated row stood in for a missing one. */
  verify(): Promise<void> {
    const distinct = `SELECT count(*) FROM (SELECT DISTINCT * FROM (${this.queries.deliveries}) AS held) AS once`;
    return untilNone('Deliveries in history', () => this.#number(`${this.#deliveries} - (${distinct})`), {
      everyMs: 500,
    });
  }

  async #number(expression: string): Promise<number> {
    const { rows } = await this.client.query<{ value: string }>(`SELECT ${expression} AS value`);
    return Number(rows[0]?.value);
  }
}
