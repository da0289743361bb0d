// Prints the CPU microseconds of one POST on a kept-alive connection. Plain JavaScript, so that no loader is in them.
import { Agent, request } from 'node:https';
import { createSecureContext } from 'node:tls';

const CONNECTIONS = 64;
const [WARM_UP_POSTS, TIMED_POSTS] = [150, 300];

const [url = '', ca] = process.argv.slice(2);
const { hostname, port, pathname: path } = new URL(url);
// As `ca`, the certificate would be part of the key that the agent builds for every request.
const agent = new Agent({ keepAlive: true, secureContext: createSecureContext({ ca }) });
const options = { hostname, port, path, method: 'POST', agent };
const body = Buffer.alloc(1024, 'x');

const post = () =>
  new Promise((resolve, reject) => {
    request(options, (response) => response.on('end', resolve).resume())
      .on('error', reject)
      .end(body);
  });

/** @param {number} count */
const postOnEachConnection = (count) =>
  Promise.all(
    Array.from({ length: CONNECTIONS }, async () => {
      for (let sent = 0; sent < count; sent++) await post();
    }),
  );

await postOnEachConnection(WARM_UP_POSTS);
const before = process.cpuUsage();
await postOnEachConnection(TIMED_POSTS);
const { user, system } = process.cpuUsage(before);
console.log((user + system) / (CONNECTIONS * TIMED_POSTS));
agent.destroy();
