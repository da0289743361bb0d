import { describe } from 'vitest';
// A file's fixtures must be defined outside any describe.
import './browser.js';

// Each file of stories would otherwise start an installation and a browser of its own.
describe('a webhook', () => import('./webhook.stories.js'));
describe('the log', () => import('./log.stories.js'));
describe('mail', () => import('./mail.stories.js'));
describe('a session', () => import('./session.stories.js'));
