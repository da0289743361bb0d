import { pathToFileURL } from 'node:url';
import { bundleOf, type Role } from '../bundles.js';

/** Runs an app in this very process, so that signals reach it. */
export async function runBundle(app: Role, entry?: string): Promise<void> {
  await import(/* webpackIgnore: true */ pathToFileURL(bundleOf(app, entry)).href);
}
