import kafkajs from 'kafkajs';
import { handleEveryBatch } from './every-batch.js';

handleEveryBatch();

export { kafkajs };
