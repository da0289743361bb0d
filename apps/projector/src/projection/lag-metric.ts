import pTimeout from 'p-timeout';
import { Gauge } from 'prom-client';
import type { Projection } from './projection.js';

/** Asks Kafka at each scrape. There is no series on a standby, or while Kafka does not answer. */
export const measureLag = ({ followers }: Projection) =>
  new Gauge({
    name: 'mlnd_projector_lag_records',
    help: 'Records that a topic holds and the tables do not yet',
    labelNames: ['topic'],
    async collect() {
      const asked = followers
        .filter(({ isFollowing }) => isFollowing)
        .flatMap((follower) =>
          follower.topics.map(async (topic) => ({ topic, lag: await follower.lag([topic]) })),
        );
      const lags = await pTimeout(Promise.all(asked), { milliseconds: 2000 }).catch(() => []);
      this.reset();
      for (const { topic, lag } of lags) this.set({ topic }, lag);
    },
  });
