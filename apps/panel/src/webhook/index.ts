export { Log } from '../log/log.js';
export { Events } from './events.js';
export { Settings } from './settings.js';
export { WebhookPage } from './webhook-page.js';
