export { InboundPage } from './inbound-page.js';
export { MailPage } from './mail-page.js';
export { MessagePage } from './message-page.js';
