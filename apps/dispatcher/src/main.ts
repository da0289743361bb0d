import { KafkaClient } from '@mlnd/kafka';
import { startConsuming } from '@mlnd/kafka/nest';
import { runRole } from '@mlnd/runtime';
import { measureBacklog } from './backlog-metrics.js';
import { DispatcherModule } from './dispatcher.module.js';
import { Drain } from './drain.js';
import { FactReader, RouterConsumer, SenderConsumer } from './connections.js';
import { Probes } from './webhooks/probes.js';
import { Tombstones } from './webhooks/tombstones.js';

await runRole('dispatcher', async (context) => {
  const app = await startConsuming(DispatcherModule.of(context), [
    FactReader,
    RouterConsumer,
    SenderConsumer,
  ]);
  app.get(Tombstones).start();
  app.get(Probes).start();
  measureBacklog(app.get(KafkaClient));
  return {
    close: async () => {
      await app.get(Drain).run();
      await app.close();
    },
  };
});
