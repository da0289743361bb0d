export * from './batch-transport.js';
export * from './kafka.module.js';
