import { createBrowserRouter, Navigate, type RouteObject } from 'react-router';
import { Crash, NotFound } from './shell/dead-ends.js';
import { Shell } from './shell/shell.js';
import { Loading } from './ui/states.js';

const webhook = () => import('./webhook/index.js');
const editor = () => import('./editor/index.js');
const mail = () => import('./mail/index.js');

const view = <Module,>(load: () => Promise<Module>, name: keyof Module) => ({
  lazy: async () => ({ Component: (await load())[name] as React.ComponentType }),
});

/** The API serves the page under the first segment of each path, which it lists in `serve-panel.ts`. */
const views: RouteObject[] = [
  { index: true, element: <Navigate to="/webhooks" replace /> },
  { path: 'webhooks', ...view(() => import('./webhooks/webhooks-page.js'), 'WebhooksPage') },
  { path: 'webhooks/new', ...view(editor, 'CreatePage') },
  { path: 'webhooks/:webhookId/edit', ...view(editor, 'EditPage') },
  {
    path: 'webhooks/:webhookId',
    ...view(webhook, 'WebhookPage'),
    children: [
      {
        ...view(webhook, 'Log'),
        children: [
          { index: true, element: null },
          { path: 'attempts/:publicId', element: null },
        ],
      },
      { path: 'events', ...view(webhook, 'Events') },
      { path: 'settings', ...view(webhook, 'Settings') },
    ],
  },
  { path: 'messages', ...view(mail, 'MessagePage') },
  { path: 'inbound', ...view(mail, 'InboundPage') },
  { path: 'inbound/mail', ...view(mail, 'MailPage') },
  { path: 'event-types/:type?', ...view(() => import('./catalogue/catalogue-page.js'), 'CataloguePage') },
  {
    path: 'notifications',
    ...view(() => import('./notifications/notifications-page.js'), 'NotificationsPage'),
  },
  { path: '*', Component: NotFound },
];

export const createRouter = () =>
  createBrowserRouter([
    { Component: Shell, children: [{ ErrorBoundary: Crash, HydrateFallback: Loading, children: views }] },
  ]);
