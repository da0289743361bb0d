export const TENANT_SCOPES = ['webhooks:read', 'webhooks:write'] as const;

/** What a token can allow. The last is for the platform's own producers, and needs no tenant. */
export const SCOPES = [...TENANT_SCOPES, 'events:publish'] as const;
export type ScopeName = (typeof SCOPES)[number];

export const isTenantScope = (scope: string) => scope.startsWith('webhooks:');
