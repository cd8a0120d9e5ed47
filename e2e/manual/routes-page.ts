import { OPERATIONS } from '@/lib/server/openapi/operations';
import { code, page, plain, table } from './markdown';

export function routesPage(): string {
  const rows = Object.entries(OPERATIONS).map(([route, { does }]) => [code(route), plain(does)]);
  return page(
    '# Routes',
    '`GET /api/openapi.json` gives the schema of each query, body and reply. [The server](server.md) covers errors, events and access.',
    table(['Route', 'Does'], rows),
  );
}
