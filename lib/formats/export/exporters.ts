import { csv } from './csv';
import { dot } from './dot';
import type { Exporter } from './exporter';
import { html } from './html';
import { jsonExporter } from './json';
import { mermaid } from './mermaid';
import { pdf } from './pdf';
import { png } from './png';
import { svg } from './svg';

/** In the order of the export dialog. */
export const EXPORTERS: readonly Exporter[] = [
  pdf,
  png,
  svg,
  html,
  dot,
  mermaid,
  jsonExporter,
  csv,
];
