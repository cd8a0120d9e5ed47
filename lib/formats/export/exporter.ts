import type { InputError, Language, Phrase, RunLog } from '@/lib/core';
import type { Drawing } from './drawing/drawing';
import type { Typography } from './drawing/typography';
import type { Figure } from './figure';
import type { FigureOptions } from './figure-options';
import type { FigurePicture } from './picture';

export type Body = string | Uint8Array<ArrayBuffer>;

export interface ExportOptions extends FigureOptions {
  /** Only the thoughts that led to the answer. */
  winningPath?: boolean;
  /** Leaves out prompts, raw replies and system messages. */
  withoutPrompts?: boolean;
  language?: Language;
  /** Gives a `FigurePreview`, as JSON, in place of the file. */
  preview?: boolean;
  /** A host's fonts and typesetter. Without them widths are estimated, and formulas are plain. */
  typography?(withFormulas: boolean): Promise<Typography>;
  toPdf?(drawing: Drawing): Promise<Uint8Array<ArrayBuffer>>;
  /** Turns an SVG into a PNG of the size that it states. It needs a host. */
  rasterise?(svg: string, dpi?: number): Promise<Uint8Array<ArrayBuffer>>;
  /** Puts a run into the built viewer, which is also a host's to find. */
  inViewer?(run: SharedRun): Promise<string>;
}

/** What an exported page holds. */
export interface SharedRun {
  log: RunLog;
  onlyWinning: boolean;
  withoutPrompts?: boolean;
  /** The language that it opens in. Without one, the reader's browser chooses. */
  language?: Language;
}

export interface Written {
  body: Body;
  /** Advice about the file, such as a limit of the program that will read it. */
  notes?: Phrase[];
}

export interface Exporter {
  id: string;
  title: Phrase;
  summary: Phrase;
  extension: string;
  contentType: string;
  /**
   * A `picture` is laid out here and a `diagram` by its reader, and both take the figure's options.
   * A `table` has every thought. The others hold the log.
   */
  shows?: 'picture' | 'diagram' | 'table';
  /** Why this format cannot hold the picture, if it cannot. */
  refusal?(picture: FigurePicture): InputError | undefined;
  write(figure: Figure, options: ExportOptions): Written | Promise<Written>;
}
