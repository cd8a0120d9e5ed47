import { format, resolveConfig } from 'prettier';
import { commandsPage } from './commands-page';
import { optionsPage } from './options-page';
import { routesPage } from './routes-page';

const PAGES = {
  'docs/reference/commands.md': commandsPage,
  'docs/reference/options.md': optionsPage,
  'docs/reference/routes.md': routesPage,
};

/** The pages of the manual that are made from the product's own schemas, as [file, text]. */
export function referencePages(): Promise<[string, string][]> {
  return Promise.all(
    Object.entries(PAGES).map(async ([filepath, write]): Promise<[string, string]> => [
      filepath,
      await format(write(), { ...(await resolveConfig(filepath)), filepath }),
    ]),
  );
}
