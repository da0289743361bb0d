export * from './attempt-row.js';
export * from './checkpoint-row.js';
export * from './command-row.js';
export * from './event-row.js';
export * from './notification-row.js';
export * from './recovery-row.js';
export * from './tally-rows.js';
export * from './webhook-row.js';
