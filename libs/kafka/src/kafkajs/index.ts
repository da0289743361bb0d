import kafkajs from 'kafkajs';
import { handleEveryBatch } from './every-batch.js';
import { replaceFetchEncoder } from './fetch-request.js';
import { replaceFetchDecoder } from './fetch-response.js';
import { quietIdleTimers } from './idle-timers.js';
import { replaceProduceEncoder } from './produce-request.js';

handleEveryBatch();
replaceFetchDecoder();
quietIdleTimers();
replaceProduceEncoder();
replaceFetchEncoder();

export { kafkajs };
