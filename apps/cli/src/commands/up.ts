import { printAddresses } from '../installation/addresses.js';
import { Installation } from '../installation/installation.js';

export async function up(): Promise<void> {
  const installation = await Installation.claim();
  await installation.run(printAddresses);
}
