import { join } from 'node:path';
import { freePort, LOOPBACK } from '../../apps/cli/src/local/ports.js';
import { listens } from './probes.js';
import type { Stack } from './stack.js';

/** It saves nothing. Gives its port. */
export async function startRedis(stack: Stack): Promise<number> {
  const port = await freePort();
  stack.start('redis', ['redis-server', '--bind', LOOPBACK, '--port', `${port}`, '--save', '']);
  await listens(port);
  return port;
}

/** Gives its URL. */
export async function startRabbitMq(stack: Stack): Promise<string> {
  const [port, ERL_EPMD_PORT] = [await freePort(), await freePort()];
  // Erlang would otherwise start its port mapper as a daemon, which nothing stops.
  stack.start('rabbitmq', ['epmd'], { ERL_EPMD_PORT });
  await listens(ERL_EPMD_PORT);
  stack.start('rabbitmq', ['rabbitmq-server'], {
    // The command that Debian puts on the PATH changes to the system's own user and folders.
    PATH: `/usr/lib/rabbitmq/bin:${process.env.PATH}`,
    // Has the script become the server, rather than its parent.
    RUNNING_UNDER_SYSTEMD: true,
    ERL_EPMD_PORT,
    RABBITMQ_NODENAME: 'bench@localhost',
    RABBITMQ_NODE_IP_ADDRESS: LOOPBACK,
    RABBITMQ_NODE_PORT: port,
    RABBITMQ_DIST_PORT: await freePort(),
    RABBITMQ_MNESIA_BASE: join(stack.folder, 'rabbitmq'),
    RABBITMQ_LOG_BASE: stack.folder,
    RABBITMQ_CONF_ENV_FILE: await stack.write('rabbitmq-env.conf', ''),
    RABBITMQ_CONFIG_FILE: await stack.write(
      'rabbitmq.conf',
      'log.console = true\nlog.console.level = warning\n',
    ),
    RABBITMQ_ENABLED_PLUGINS_FILE: await stack.write('rabbitmq-plugins', '[].'),
  });
  await listens(port);
  return `amqp://guest:guest@${LOOPBACK}:${port}`;
}
