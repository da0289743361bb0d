import { connectOnceAtATime } from './connecting.js';
import { handleEveryBatch } from './every-batch.js';
import { economiseFetches } from './fetch-economy.js';
import { replaceFetch } from './fetch.js';
import { quietIdleTimers } from './idle-timers.js';
import { load } from './internals.js';
import { finishEveryJoin, joinOnceAtATime } from './joining.js';
import { replacePartitionGrouping } from './partition-grouping.js';
import { replaceProduceEncoder } from './produce-request.js';
import { replaceRequestFrame } from './request-frame.js';

// Whole modules first, before the rest of kafkajs takes hold of the originals.
replaceRequestFrame();
replacePartitionGrouping();

replaceProduceEncoder();
replaceFetch();
economiseFetches();
handleEveryBatch();
connectOnceAtATime();
joinOnceAtATime();
finishEveryJoin();
quietIdleTimers();

/** kafkajs 2.2.4, patched. */
export const kafkajs = load('kafkajs') as typeof import('kafkajs');
