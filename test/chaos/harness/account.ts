import type { Arrival, Receiver } from '../../support/receiver.js';
import type { Tenant } from '../../support/tenant.js';

/** One request, as the receiver saw it. */
export interface Visit {
  /** The event's number within its tenant, from 0. */
  number: number;
  attempt: number;
  arrival: Arrival;
  /** What was answered. Unset while it waits, and for good if the caller went away first. */
  status?: number;
}

/** Gives the status to answer with, whenever it likes. */
export type Behaviour = (visit: Visit) => number | Promise<number>;

/** One webhook, and every request that its endpoint got. */
export class Account {
  readonly visits: Visit[] = [];
  readonly open = new Set<Visit>();
  mostOpen = 0;
  webhook;
  readonly endpoint;

  constructor(
    readonly tenant: Tenant,
    receiver: Receiver,
    behave: Behaviour,
  ) {
    this.endpoint = receiver.endpoint(async (arrival, response) => {
      const attempt = Number(arrival.headers['x-mlnd-attempt']);
      const visit: Visit = { number: arrival.json.data.number, attempt, arrival };
      this.visits.push(visit);
      this.mostOpen = Math.max(this.mostOpen, this.open.add(visit).size);
      response.on('close', () => this.open.delete(visit));

      const status = await behave(visit);
      if (this.open.delete(visit)) visit.status = status;
      return status;
    });
  }

  /** The numbers of the events that it answered with a success. */
  get accepted() {
    return new Set(this.visits.filter(({ status }) => status === 200).map(({ number }) => number));
  }
}
