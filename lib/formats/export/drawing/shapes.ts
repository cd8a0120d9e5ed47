/** A drawing is made of these, and each format writes them in its own way. */
export type Shape = ShapeGroup | Rect | Path | TextShape;

export interface Paint {
  fill?: string;
  stroke?: string;
  thickness?: number;
  dashes?: string;
  class?: string;
}

export interface ShapeGroup {
  kind: 'group';
  x: number;
  y: number;
  scale?: number;
  shapes: Shape[];
  id?: string;
  class?: string;
  /** On a formula, which is drawn as outlines: its plain form, and the width that it covers. */
  reads?: { text: string; width: number; size: number };
}

export interface Rect extends Paint {
  kind: 'rect';
  x: number;
  y: number;
  width: number;
  height: number;
  radius?: number;
}

export interface Path extends Paint {
  kind: 'path';
  d: string;
}

/** One line, from its left end on the baseline. It has been through `printable`. */
export interface TextShape {
  kind: 'text';
  x: number;
  y: number;
  text: string;
  size: number;
  bold?: boolean;
  fill: string;
}

export function placed(
  x: number,
  y: number,
  shapes: Shape[],
  more?: Partial<ShapeGroup>,
): ShapeGroup {
  return { kind: 'group', x, y, shapes, ...more };
}

export function rounded(length: number): number {
  return Math.round(length * 100) / 100;
}

/** The size of the smallest text among the shapes, a formula's smallest signs included. */
export function smallestText(shapes: Shape[]): number {
  return shapes.reduce((least, shape) => {
    if (shape.kind === 'text') return Math.min(least, shape.size);
    if (shape.kind !== 'group') return least;
    return Math.min(least, shape.reads?.size ?? smallestText(shape.shapes) * (shape.scale ?? 1));
  }, Infinity);
}
