// Each command's code is imported when it runs, so that none pays for another's libraries.
import { Command } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { type Role, ROLES } from './bundles.js';
import type { EmitOptions } from './commands/emit.js';
import type { MigrateOptions } from './commands/migrate.js';
import type { TokenOptions } from './commands/token.js';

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
