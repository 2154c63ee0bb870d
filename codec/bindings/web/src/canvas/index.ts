import { PosepressError } from "../common/error.js";
import { type PageOptions, loadBitmaps } from "../common/pages.js";
import type { Colour, Part, Region } from "../common/part.js";
import type { RigPack } from "../cutout/rig_pack.js";
import type { RigPlayer } from "../cutout/rig_player.js";
import type { SpritePack } from "../sprites/sprite_pack.js";
import { SpritePlayer } from "../sprites/sprite_player.js";

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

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
    private joined: OffscreenCanvasRenderingContext2D | undefined;

    private constructor(
        readonly pack: SpritePack | RigPack,
        private readonly pages: readonly CanvasImageSource[],
    ) {}

    /** Loads the pack's atlas pages. */
    static async load(pack: SpritePack | RigPack, options: PageOptions = {}): Promise<Painter> {
        const pages = await loadBitmaps(pack, options);
        return new Painter(pack, pack.kind === "sprites" && pack.isPremultiplied ? pages.map(unpremultiplied) : pages);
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
        if (this.joined?.canvas.width !== width || this.joined.canvas.height !== height)
            this.joined = createContext(width, height, false);
        const { joined } = this;
        joined.imageSmoothingEnabled = false;
        joined.clearRect(0, 0, width, height);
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

    private drawPart(context: Context, { region, matrix, colour, blend }: Part): void {
        const { width, height } = region;
        context.save();
        context.transform(matrix.a, matrix.b, matrix.c, matrix.d, matrix.x, matrix.y);
        if (blend !== "normal") context.globalCompositeOperation = operations[blend];
        if (colour && (colour.add.some(Boolean) || colour.multiply.slice(0, 3).some((factor) => factor < 255))) {
            context.drawImage(this.recolour(region, colour), 0, 0);
        } else {
            if (colour) context.globalAlpha *= colour.multiply[3] / 255;
            context.drawImage(this.pages[region.page], region.x, region.y, width, height, 0, 0, width, height);
        }
        context.restore();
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
