/** In pixels with y down. The point (u, v) lands at (a u + c v + x, b u + d v + y). */
export interface Matrix2 {
    readonly a: number;
    readonly b: number;
    readonly c: number;
    readonly d: number;
    readonly x: number;
    readonly y: number;
}

export type Rgba = readonly [red: number, green: number, blue: number, alpha: number];

/** Each of a pixel's values, from 0 to 255, becomes value * multiply / 255 + add. */
export interface Colour {
    readonly multiply: Rgba;
    readonly add: Rgba;
}

export type BlendMode = "normal" | "add" | "multiply" | "screen";

/** A rectangle of an atlas page, in pixels. */
export interface Region {
    readonly page: number;
    readonly x: number;
    readonly y: number;
    readonly width: number;
    readonly height: number;
}

/** Triangles, from back to front. They may face either way. */
export interface Triangles {
    /** An x and a y for each vertex. */
    readonly positions: Float32Array;
    /** The same on the page, in its pixels. */
    readonly pixels: Float32Array;
    readonly indices: Uint32Array;
}

/** One piece of a 2D picture. */
export interface Part {
    /** Always the same object for the same rectangle, so it can be the key to a texture. */
    readonly region: Region;
    /** From the region's own pixels, with (0, 0) at its top left. All zeros for a mesh. */
    readonly matrix: Matrix2;
    /** If the region is on a mesh, and not drawn whole. */
    readonly mesh?: Triangles;
    /** Undefined if it changes nothing. */
    readonly colour: Colour | undefined;
    readonly blend: BlendMode;
}

export function multiply(parent: Matrix2, child: Matrix2): Matrix2 {
    const { a, b, c, d, x, y } = parent;
    return {
        a: a * child.a + c * child.b,
        b: b * child.a + d * child.b,
        c: a * child.c + c * child.d,
        d: b * child.c + d * child.d,
        x: a * child.x + c * child.y + x,
        y: b * child.x + d * child.y + y,
    };
}
