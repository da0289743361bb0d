import { readFileSync } from 'node:fs';

export const projectFile = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

/** The first block of code in a page of the manual that is in this language and holds this text. */
export function codeIn(page: string, language: string, holding = '') {
  const blocks = projectFile(`docs/${page}`).matchAll(/^```(\w*)\n([^]*?)\n```$/gm);
  const found = [...blocks].find(([, named, code]) => named === language && code.includes(holding));
  if (!found) throw new Error(`${page} has no ${language} block with "${holding}"`);
  return found[2];
}
