import type { ReactNode } from 'react';
import type { Phrase, Work } from '@/lib/core';
import type { FigurePreview } from '@/lib/formats/export/preview';

export type ExportQuery = Record<string, string>;

/** What is exported, and how its files are got. */
export interface ExportSource {
  /** An export route, and what its query always holds. */
  url: string;
  query?: ExportQuery;
  hasAnswer?: boolean;
  /** The thought that was selected when the dialog opened. */
  selected?: number;
  /** For a page with no server. */
  local?: LocalExport;
}

export interface LocalExport {
  formats: string[];
  preview(query: ExportQuery): Promise<FigurePreview>;
  /** Saves the file, and gives the exporter's advice. */
  save(query: ExportQuery, work: Work): Promise<Phrase[]>;
}

export interface ExportProps {
  source: ExportSource;
  /** More choices for a format, whose values go in the source's `query`. */
  choices?(format: string): ReactNode;
}
