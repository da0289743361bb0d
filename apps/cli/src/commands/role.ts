import { pathToFileURL } from 'node:url';
import { bundleOf, type Role } from '../bundles.js';

/**
 * Hands this very process to an app, so that signals reach it. Its faults are left uncaught, for its own handler:
 * each bundle has its own copy of `OperatorError`.
 */
export function runBundle(app: Role, entry?: string): void {
  void import(/* webpackIgnore: true */ pathToFileURL(bundleOf(app, entry)).href);
}
