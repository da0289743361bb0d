import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';

/** The panel is built into a folder beside this app's. */
const FILES = `${import.meta.dirname}/../panel`;

/** Named one by one, so that any other path is still a 404 in problem JSON. */
const SECTIONS = ['webhooks', 'messages', 'inbound', 'event-types', 'notifications'];
const VIEWS = ['/', ...SECTIONS.flatMap((section) => [`/${section}`, `/${section}/*`])];

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'font', 'img', 'connect'].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // With no policy to make trusted values, `innerHTML` and its kin throw.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join('; ');

const HEADERS = {
  'content-security-policy': CONTENT_SECURITY_POLICY,
  'referrer-policy': 'no-referrer',
  vary: 'accept-encoding',
};

const PUBLIC = { config: { scopes: 'none' } } as const;

/** Serves the panel's one page at each of its views, and its assets, whose names change with their content. */
export async function servePanel(fastify: FastifyInstance): Promise<void> {
  await fastify.register(fastifyStatic, { root: FILES, serve: false, preCompressed: true });

  for (const view of VIEWS) {
    fastify.get(view, PUBLIC, (_request, reply) => reply.headers(HEADERS).sendFile('index.html'));
  }
  fastify.get<{ Params: { file: string } }>('/assets/:file(^[\\w-]+\\.\\w+$)', PUBLIC, ({ params }, reply) =>
    reply.headers(HEADERS).sendFile(`assets/${params.file}`, { maxAge: '1y', immutable: true }),
  );
}
