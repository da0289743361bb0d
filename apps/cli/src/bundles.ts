export const ROLES = ['api', 'dispatcher', 'projector'] as const;
export type Role = (typeof ROLES)[number];

/** Each app is built into a folder beside this one's. */
export const bundleOf = (app: Role, entry = 'main') => `${import.meta.dirname}/../${app}/${entry}.js`;
