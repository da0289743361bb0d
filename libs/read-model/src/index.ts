export * from './connect.js';
export * from './entities/index.js';
export * from './locks.js';
export * from './migrate.js';
export * from './read-model.module.js';
