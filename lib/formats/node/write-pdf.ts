import { buffer } from 'node:stream/consumers';
import type { Font } from 'fontkit';
import type { Drawing } from '../export/drawing/drawing';
import type { ShapeGroup, Path, Rect, Shape, TextShape } from '../export/drawing/shapes';
import { COLOURS } from '../export/looks';
import { plainForms } from './fit-fonts';
import { loadFonts, type Fonts } from './fonts';

/** Each character keeps its own glyph and width, as it was measured and as it will be copied. */
const UNJOINED = {
  kern: false,
  liga: false,
  calt: false,
} as unknown as PDFKit.Mixins.OpenTypeFeatures[];

const FROM_THE_RIGHT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

interface Page {
  pdf: PDFKit.PDFDocument;
  fonts: Fonts;
}

/** One page of the drawing's size. Text stays text, and the glyphs that it uses are embedded. */
export async function writePdf(drawing: Drawing): Promise<Uint8Array<ArrayBuffer>> {
  const [{ default: Document }, fonts] = await Promise.all([import('pdfkit'), loadFonts()]);
  const { width, height, scale, shapes, title } = drawing;
  const pdf = new Document({
    size: [width * scale, height * scale],
    margin: 0,
    // Without this it loads Helvetica, which a PDF does not embed.
    font: '',
    pdfVersion: '1.4',
    info: { Title: title, Creator: 'thoughtscope' },
  });
  pdf.scale(scale).lineCap('round').lineJoin('round');
  pdf.rect(0, 0, width, height).fill(COLOURS.paper);
  for (const shape of shapes) write({ pdf, fonts }, shape);
  pdf.end();
  return new Uint8Array(await buffer(pdf));
}

function write(page: Page, shape: Shape): void {
  if (shape.kind === 'group') writeGroup(page, shape);
  else if (shape.kind === 'text') writeText(page, shape);
  else writeOutline(page, shape);
}

function writeGroup(page: Page, { x, y, scale, shapes, reads }: ShapeGroup): void {
  const { pdf } = page;
  pdf.save().translate(x, y);
  if (reads?.text) writeUnseen(page, reads);
  if (scale) pdf.scale(scale);
  for (const shape of shapes) write(page, shape);
  pdf.restore();
}

/** A formula's plain form lies under its outlines, to be found and copied. */
function writeUnseen(page: Page, { text, width, size }: NonNullable<ShapeGroup['reads']>): void {
  const { pdf, fonts } = page;
  const natural = runsOf(fonts, text).reduce((sum, run) => sum + select(pdf, run, size), 0);
  pdf.save().addContent(`3 Tr ${((100 * width) / (natural || width || 1)).toFixed(2)} Tz`);
  writeText(page, { kind: 'text', x: 0, y: 0, text, size, fill: COLOURS.ink }, width / natural);
  pdf.restore();
}

function writeOutline({ pdf }: Page, shape: Rect | Path): void {
  const { fill, stroke, thickness = 1, dashes } = shape;
  if (shape.kind === 'path' && shape.d === '') return;
  pdf.save();
  if (fill) pdf.fillColor(fill);
  if (stroke) pdf.strokeColor(stroke).lineWidth(thickness);
  if (dashes) pdf.addContent(`[${dashes}] 0 d`);
  if (shape.kind === 'path') pdf.path(shape.d);
  else if (!shape.radius) pdf.rect(shape.x, shape.y, shape.width, shape.height);
  else pdf.roundedRect(shape.x, shape.y, shape.width, shape.height, shape.radius);
  if (fill && stroke) pdf.fillAndStroke();
  else if (fill) pdf.fill();
  else pdf.stroke();
  pdf.restore();
}

function writeText(
  { pdf, fonts }: Page,
  { x, y, text, size, bold, fill }: TextShape,
  squeeze = 1,
): void {
  pdf.fillColor(fill);
  let left = x;
  for (const run of runsOf(fonts, text, bold)) {
    const width = select(pdf, run, size);
    pdf.text(run.text, left, y, { lineBreak: false, baseline: 'alphabetic', features: UNJOINED });
    left += width * squeeze;
  }
}

interface Run {
  font: Font;
  text: string;
}

/** Makes a run's font the current one, and gives the run's width. */
function select(pdf: PDFKit.PDFDocument, { font, text }: Run, size: number): number {
  return pdf.font(font as unknown as Buffer, size).widthOfString(text, { features: UNJOINED });
}

function runsOf(fonts: Fonts, line: string, bold?: boolean): Run[] {
  const runs: Run[] = [];
  const seen = plainForms(line).replace(
    /\p{Default_Ignorable_Code_Point}|\p{Emoji_Modifier}/gu,
    '',
  );
  const characters = Array.from(seen.replaceAll('\t', '  '));
  for (const [i, character] of characters.entries()) {
    const last = runs.at(-1);
    // Words that are written from the right keep their order only within one run.
    const staysInRun =
      last &&
      character === ' ' &&
      [i - 1, i + 1].every((at) => FROM_THE_RIGHT.test(characters[at] ?? ''));
    const font = staysInRun ? last.font : (fonts.find(character, bold) ?? fonts.regular);
    if (last?.font === font) last.text += character;
    else runs.push({ font, text: character });
  }
  return runs;
}
