import { OperatorError } from '@mlnd/runtime';
import { findProgram, howToInstall, type Program } from './prerequisites.js';

/** Where each of the programs is. One error names all that are missing, with the command that installs them. */
export function locate<Wanted extends Program>(...programs: Wanted[]): Record<Wanted, string> {
  const paths = programs.map((program) => [program, findProgram(program)] as const);
  const missing = paths.filter(([, path]) => !path).map(([program]) => program);
  if (missing.length === 0) return Object.fromEntries(paths) as Record<Wanted, string>;
  throw new OperatorError(howToInstall(missing).advice);
}
