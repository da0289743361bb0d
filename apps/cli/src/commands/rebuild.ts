import { operatorSettings } from '../installation/operator-settings.js';
import { runBundle } from './role.js';

export async function rebuild(): Promise<void> {
  await operatorSettings();
  runBundle('projector', 'rebuild');
}
