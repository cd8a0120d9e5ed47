import { textWidth } from '../wrap';

/** A part of a formula that no line break may cut. Lengths are in thousandths of its em, y downwards. */
export interface FormulaPart {
  width: number;
  /** The space after it, which a line break takes the place of. */
  space: number;
  ascent: number;
  descent: number;
  outline: string;
  /** Letters that the mathematical font lacks, such as Chinese in `\text`. */
  letters: { x: number; y: number; size: number; text: string }[];
  /** The size of its smallest sign, as a share of its em. */
  smallest: number;
}

/** What a host knows of type. */
export interface Typography {
  /** In ems. */
  measure(text: string, bold?: boolean): number;
  /** Undefined for LaTeX that cannot be set. Without this, every formula is given in plain form. */
  typeset?(tex: string): FormulaPart[] | undefined;
  /** Whether some character is in none of the shipped fonts. */
  lacks?(text: string): boolean;
  /** A style sheet that carries the fonts which `measure` knows. */
  fontFaces?: string;
}

/** For a host with no fonts to measure. */
export const ESTIMATED: Typography = {
  measure: (text, bold) => textWidth(text) * (bold ? 1.05 : 1),
};
