import type { Triangles } from "../common/part.js";

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** From (0, 0), (1, 0) and (0, 1) to a triangle's corners. */
function cornersOf(points: Float32Array, corners: Uint32Array): DOMMatrix {
    const [x, y] = points.subarray(2 * corners[0]);
    const edge = (corner: number): number[] => [points[2 * corner] - x, points[2 * corner + 1] - y];
    return new DOMMatrix([...edge(corners[1]), ...edge(corners[2]), x, y]);
}

/** `image` has its top left at (left, top) of the page. */
export function fillMesh(context: Context, mesh: Triangles, image: CanvasImageSource, left: number, top: number): void {
    const pattern = context.createPattern(image, "no-repeat");
    if (!pattern) return;
    const { a, b, c, d } = context.getTransform();
    // A canvas softens each triangle's edges, so neighbours must overlap by a pixel or show a seam.
    context.lineWidth = 1 / Math.sqrt(Math.abs(a * d - b * c));
    context.lineJoin = "round";
    for (let first = 0; first < mesh.indices.length; first += 3) {
        const corners = mesh.indices.subarray(first, first + 3);
        const fromPage = cornersOf(mesh.pixels, corners).inverse();
        if (Number.isNaN(fromPage.a)) continue;
        pattern.setTransform(cornersOf(mesh.positions, corners).multiply(fromPage).translate(left, top));
        context.fillStyle = context.strokeStyle = pattern;
        context.beginPath();
        for (const corner of corners) context.lineTo(mesh.positions[2 * corner], mesh.positions[2 * corner + 1]);
        context.closePath();
        context.stroke();
        context.fill();
    }
}
