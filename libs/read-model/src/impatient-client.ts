import pg from 'pg';

/**
 * Closes its connection when a query outlasts `query_timeout`. pg only tells the caller, and the pool would hand
 * the connection out next, still stuck and perhaps inside a transaction.
 */
export class ImpatientClient extends pg.Client {
  override query(...args: unknown[]): never {
    const answer: unknown = super.query(...(args as [string]));
    Promise.resolve(answer).catch((error: Error) => {
      if (error.message === 'Query read timeout') void this.end();
    });
    return answer as never;
  }
}
