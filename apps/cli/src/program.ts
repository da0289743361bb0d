// Each command's code is imported when it runs, so that none pays for another's libraries.
import { Command } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { type Role, ROLES } from './bundles.js';
import type { DeadLettersOptions } from './commands/dead-letters.js';
import type { EmitOptions } from './commands/emit.js';
import type { MigrateOptions } from './commands/migrate.js';
import type { TokenOptions } from './commands/token.js';
import type { WebhooksOptions } from './commands/webhooks.js';

const examples = (...lines: string[]) =>
  `\nExample${lines.length > 1 ? 's' : ''}:\n${lines.map((line) => `  $ ${line}`).join('\n')}`;

export const program = new Command('mlnd')
  .description(`${manifest.description}.\nSettings come from the environment, then from ./.env.`)
  .version(manifest.version)
  .addHelpText('after', examples('mlnd demo'));

const command = (name: string, description: string, ...lines: string[]) =>
  program
    .command(name)
    .description(description)
    .addHelpText('after', examples(...lines));

command(
  'demo',
  'Watch real deliveries to three local receivers, on servers and data of its own',
  'mlnd demo',
  'PORT=8081 MLND_OPS_PORT=0 mlnd demo',
).action(async () => (await import('./commands/demo.js')).demo());

command(
  'up',
  'Run all three roles, with a local Kafka and Postgres unless KAFKA_BROKERS and DATABASE_URL name others',
  'mlnd up',
  'MLND_DATA_DIR=/var/lib/mlnd PORT=8081 mlnd up',
).action(async () => (await import('./commands/up.js')).up());

command(
  'migrate',
  'Create or check the topics, the starting offsets and the tables',
  'mlnd migrate',
  'mlnd migrate --missing-offsets 2027-01-02T10:00:00Z',
)
  .option(
    '--missing-offsets <where>',
    'where to go on if Kafka has forgotten a position: earliest, latest or a time',
  )
  .action(async (options: MigrateOptions) => (await import('./commands/migrate.js')).migrate(options));

const JOBS: Record<Role, string> = {
  api: "Serve the tenants' REST API and the panel",
  dispatcher: 'Route events to webhooks and deliver them',
  projector: 'Write webhooks and their history from Kafka to Postgres',
};

for (const role of ROLES) {
  command(role, JOBS[role], `MLND_OPS_PORT=9465 mlnd ${role}`).action(async () =>
    (await import('./commands/role.js')).runBundle(role),
  );
}

command(
  'token',
  'Print a token for the API',
  'mlnd token --tenant acme --ttl 8h',
  'mlnd token --scope events:publish',
)
  .option('--tenant <id>', 'the tenant that it acts for')
  .option(
    '--scope <scopes>',
    'any of webhooks:read, webhooks:write and events:publish',
    'webhooks:read webhooks:write',
  )
  .option('--ttl <duration>', 'how long it is valid', '1h')
  .action(async (options: TokenOptions) => (await import('./commands/token.js')).token(options));

command(
  'emit',
  'Publish the events of a file, or none if one is invalid',
  'mlnd emit events.jsonl',
  'mlnd emit --sample message.bounced --tenant acme',
)
  .argument('[file]', 'JSON, a JSON array or JSON Lines; - for standard input')
  .option('--check', 'only validate')
  .option('--sample <type>', 'publish one made-up event of this type instead')
  .option('--tenant <id>', "the sample's tenant")
  .action(async (file: string | undefined, options: EmitOptions) =>
    (await import('./commands/emit.js')).emit(file, options),
  );

command('rebuild', 'Rebuild the tables from the topics, while the API keeps serving', 'mlnd rebuild').action(
  async () => (await import('./commands/rebuild.js')).rebuild(),
);

command('status', 'Show lag, waiting retries and paused webhooks; exit with 1 if unhealthy', 'mlnd status')
  .option('--json', 'print JSON')
  .action(async (options: { json?: boolean }) => (await import('./commands/status.js')).status(options));

command(
  'dead-letters',
  'Print the records that were rejected from the events topic, each with its reason',
  'mlnd dead-letters | jq -r .reason',
  'mlnd dead-letters --values --since 2027-01-02T10:00:00Z > fix-me.jsonl',
)
  .option('--values', 'print only the records, one a line, ready to fix and emit')
  .option('--since <time>', 'leave out those rejected before')
  .option('--json', 'print JSON Lines, which is the default')
  .action(async (options: DeadLettersOptions) =>
    (await import('./commands/dead-letters.js')).deadLetters(options),
  );

command(
  'reseal',
  'Have the dispatchers seal every secret under the first master key, and say when the others can go',
  'MLND_MASTER_KEY="$NEW_KEY,$OLD_KEY" mlnd reseal',
).action(async () => (await import('./commands/reseal.js')).reseal());

const webhooks = command('webhooks', 'List or resume webhooks across tenants', 'mlnd webhooks list --paused');

const onWebhooks = (name: 'list' | 'resume', description: string, example: string) =>
  webhooks
    .command(name)
    .description(description)
    .addHelpText('after', examples(`mlnd webhooks ${name} ${example}`))
    .option('--tenant <id>', "only this tenant's")
    .option('--paused-since <time>', 'only those that paused at or after this time')
    .option('--json', 'print JSON')
    .action(async (options: WebhooksOptions) => (await import('./commands/webhooks.js'))[name](options));

onWebhooks('list', 'List webhooks', '--tenant acme').option('--paused', 'only those that are paused');

onWebhooks(
  'resume',
  'Resume webhooks that paused for failing, never one that its tenant disabled',
  '--paused-since 2027-01-02T10:00:00Z --recover',
)
  .option('--recover', 'also send each what it has not received')
  .option('--dry-run', 'only list them');
