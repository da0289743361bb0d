import { useSearchParams } from 'react-router';

/** Some of the URL's query parameters as state, so that a view can be reloaded and shared. */
export function useQueryState<Name extends string>(names: readonly Name[]) {
  const [search, setSearch] = useSearchParams();
  const entries = names.map((name) => [name, search.get(name)]).filter(([, value]) => value);

  /** An empty value removes its parameter. */
  function set(changes: Partial<Record<Name, string>>) {
    const next = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries<string | undefined>(changes)) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    setSearch(next, { preventScrollReset: true });
  }

  return {
    values: Object.fromEntries(entries) as Partial<Record<Name, string>>,
    isSet: entries.length > 0,
    set,
    clear: () => set(Object.fromEntries(names.map((name) => [name, ''])) as Record<Name, string>),
  };
}

export type QueryState<Name extends string> = ReturnType<typeof useQueryState<Name>>;
