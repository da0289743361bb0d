const NAMESPACE = 0x6d6c6e64; // "mlnd"

/** The arguments of each of our advisory locks. They hold within one database. */
export const LOCKS = {
  migration: [NAMESPACE, 1],
  activeProjector: [NAMESPACE, 2],
  rebuild: [NAMESPACE, 3],
};
