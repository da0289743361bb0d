export * from './nest-options.js';
export * from './runtime.module.js';
