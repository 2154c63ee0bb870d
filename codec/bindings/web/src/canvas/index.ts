import { PosepressError } from "../common/error.js";
import { type PageOptions, isPagePremultiplied, loadBitmaps } from "../common/pages.js";
import type { Colour, Part, Region, Triangles } from "../common/part.js";
import type { RigPack } from "../cutout/rig_pack.js";
import type { RigPlayer } from "../cutout/rig_player.js";
import type { SpritePack } from "../sprites/sprite_pack.js";
import { SpritePlayer } from "../sprites/sprite_player.js";
import { type Context, fillMesh } from "./mesh.js";

const operations = { add: "lighter", multiply: "multiply", screen: "screen" } as const;

function createContext(width: number, height: number, willReadFrequently: boolean): OffscreenCanvasRenderingContext2D {
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently });
    if (!context) throw new PosepressError("unsupported", `The browser gives no canvas of ${width}x${height}`);
    return context;
}

/** A copy of a rectangle, with `change` applied to each pixel. */
function changePixels(
    page: CanvasImageSource,
    { x, y, width, height }: Omit<Region, "page">,
    change: (values: Uint8ClampedArray, first: number) => void,
): OffscreenCanvas {
    const context = createContext(Math.max(Math.ceil(width), 1), Math.max(Math.ceil(height), 1), true);
    context.drawImage(page, -x, -y);
    const pixels = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
    for (let first = 0; first < pixels.data.length; first += 4) change(pixels.data, first);
    context.putImageData(pixels, 0, 0);
    return context.canvas;
}

/** A canvas takes every image to have straight alpha. */
function unpremultiplied(page: ImageBitmap): OffscreenCanvas {
    return changePixels(page, { x: 0, y: 0, width: page.width, height: page.height }, (values, first) => {
        for (let place = first; place < first + 3; ++place) values[place] *= 255 / values[first + 3];
    });
}

/** Draws the players of one pack on a 2D canvas. */
export class Painter {
    private readonly recoloured = new Map<Region, { key: string; image: OffscreenCanvas }>();
    private layer: OffscreenCanvasRenderingContext2D | undefined;

    private constructor(
        readonly pack: SpritePack | RigPack,
        private readonly pages: readonly CanvasImageSource[],
    ) {}

    /** Loads the pack's atlas pages. */
    static async load(pack: SpritePack | RigPack, options: PageOptions = {}): Promise<Painter> {
        const pages = await loadBitmaps(pack, options);
        return new Painter(
            pack,
            pages.map((page, index) => (isPagePremultiplied(pack, index) ? unpremultiplied(page) : page)),
        );
    }

    /** Puts a sprite's pivot, or a rig's origin, at (x, y). The context's transform and alpha apply. */
    draw(context: Context, player: SpritePlayer | RigPlayer, x = 0, y = 0): void {
        if (player.pack !== this.pack)
            throw new PosepressError("misuse", `A painter of ${this.pack.name} cannot draw another pack's player`);
        const { parts } = player;
        context.save();
        context.translate(x, y);
        if (player instanceof SpritePlayer) this.drawJoined(context, player);
        else for (const part of parts) this.drawPart(context, part);
        context.restore();
    }

    /** A canvas softens the edges of whatever lies between pixels, so pieces drawn one by one would show seams. */
    private drawJoined(context: Context, player: SpritePlayer): void {
        const { width, height, pivotX, pivotY } = player.pack.frames[player.frame];
        if (player.parts.length === 0) return;
        const joined = this.clearLayer(width, height);
        joined.imageSmoothingEnabled = false;
        for (const part of player.parts) {
            const matrix = {
                ...part.matrix,
                x: Math.round(part.matrix.x + pivotX),
                y: Math.round(part.matrix.y + pivotY),
            };
            this.drawPart(joined, { ...part, matrix });
        }
        context.drawImage(joined.canvas, -pivotX, -pivotY);
    }

    private clearLayer(width: number, height: number): OffscreenCanvasRenderingContext2D {
        if (this.layer?.canvas.width !== width || this.layer.canvas.height !== height)
            this.layer = createContext(width, height, false);
        this.layer.resetTransform();
        this.layer.clearRect(0, 0, width, height);
        return this.layer;
    }

    private drawPart(context: Context, { region, matrix, mesh, colour, blend }: Part): void {
        const { x, y, width, height } = region;
        const isTinted = colour && (colour.add.some(Boolean) || colour.multiply.slice(0, 3).some((each) => each < 255));
        const image = isTinted ? this.recolour(region, colour) : this.pages[region.page];
        context.save();
        if (blend !== "normal") context.globalCompositeOperation = operations[blend];
        if (colour && !isTinted) context.globalAlpha *= colour.multiply[3] / 255;
        if (mesh) {
            this.drawMesh(context, mesh, image, isTinted ? region : { x: 0, y: 0 });
        } else {
            context.transform(matrix.a, matrix.b, matrix.c, matrix.d, matrix.x, matrix.y);
            if (isTinted) context.drawImage(image, 0, 0);
            else context.drawImage(image, x, y, width, height, 0, 0, width, height);
        }
        context.restore();
    }

    /** Triangles overlap a little, so a mesh that fades or blends is put together on a layer first. */
    private drawMesh(
        context: Context,
        mesh: Triangles,
        image: CanvasImageSource,
        origin: Pick<Region, "x" | "y">,
    ): void {
        const isPlain = context.globalAlpha === 1 && context.globalCompositeOperation === "source-over";
        const target = isPlain ? context : this.clearLayer(context.canvas.width, context.canvas.height);
        target.setTransform(context.getTransform());
        fillMesh(target, mesh, image, origin.x, origin.y);
        if (isPlain) return;
        context.resetTransform();
        context.drawImage(target.canvas, 0, 0);
    }

    private recolour(region: Region, { multiply, add }: Colour): OffscreenCanvas {
        const key = String([multiply, add]);
        const known = this.recoloured.get(region);
        if (known?.key === key) return known.image;
        const image = changePixels(this.pages[region.page], region, (values, first) => {
            for (let place = 0; place < 4; ++place)
                values[first + place] = (values[first + place] * multiply[place]) / 255 + add[place];
        });
        this.recoloured.set(region, { key, image });
        return image;
    }
}
