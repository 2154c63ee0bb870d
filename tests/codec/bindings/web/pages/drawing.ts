import { Application, Ticker } from "pixi.js";
import { RigPlayer, SpritePlayer, loadPack, loadSprites } from "posepress";
import { Painter } from "posepress/canvas";
import { Atlas, PlayerView } from "posepress/pixi";

const size = 256;
const app = new Application();
const started = app.init({ width: size, height: size, background: "#406080", autoStart: false, preference: "webgl" });

function pixelsOf(paint: (context: OffscreenCanvasRenderingContext2D) => void): number[] {
    const context = new OffscreenCanvas(size, size).getContext("2d");
    if (!context) throw new Error("There is no canvas");
    context.fillStyle = "#406080";
    context.fillRect(0, 0, size, size);
    paint(context);
    return [...context.getImageData(0, 0, size, size).data];
}

function drawInPixi(player: SpritePlayer | RigPlayer, atlas: Atlas, x: number, y: number, scale: number): number[] {
    const view = app.stage.addChild(new PlayerView(player, atlas, { autoUpdate: false }));
    view.position.set(x, y);
    view.scale.set(scale);
    app.render();
    view.destroy();
    return pixelsOf((context) => context.drawImage(app.canvas, 0, 0));
}

const drawing = {
    size,

    /** A sprite's frame or a rig's pose, by both ways of drawing. A sprite's corner is at (x, y), or a rig's origin. */
    async draw(
        url: string,
        what: number | { animation: string; seconds: number },
        x: number,
        y: number,
        scale: number,
    ) {
        await started;
        const pack = await loadPack(url);
        let player: SpritePlayer | RigPlayer;
        if (pack.kind === "sprites" && typeof what === "number") {
            player = new SpritePlayer(pack).show(what);
            x += scale * pack.frames[what].pivotX;
            y += scale * pack.frames[what].pivotY;
        } else if (pack.kind === "rig" && typeof what !== "number") {
            player = new RigPlayer(pack).play(what.animation).update(what.seconds);
        } else {
            throw new Error(`${url} holds ${pack.kind}`);
        }
        const painter = await Painter.load(pack);
        const pixi = drawInPixi(player, await Atlas.load(pack), x, y, scale);
        const canvas = pixelsOf((context) => {
            context.setTransform(scale, 0, 0, scale, x, y);
            painter.draw(context, player);
        });
        return { canvas, pixi };
    },

    /** A sprite's frame with its corner at the origin, from pages that only the graphics card can read. */
    async drawTextures(url: string, frame: number, scale: number, pageUrl?: string) {
        await started;
        const pack = await loadSprites(url);
        const atlas = await Atlas.load(pack, pageUrl ? { sourceOf: () => pageUrl } : {});
        const { pivotX, pivotY } = pack.frames[frame];
        return drawInPixi(new SpritePlayer(pack).show(frame), atlas, scale * pivotX, scale * pivotY, scale);
    },

    async crop(url: string, x: number, y: number, width: number, height: number, scale: number) {
        const image = await createImageBitmap(await (await fetch(url)).blob(), x, y, width, height);
        return pixelsOf((context) => context.drawImage(image, 0, 0, scale * width, scale * height));
    },

    /** Whether a view plays to its end by itself, and how many listeners it leaves on the ticker. */
    async playOnce(url: string, animation: string) {
        const pack = await loadPack(url);
        if (pack.kind !== "sprites") throw new Error(`${url} holds ${pack.kind}`);
        const [atlas, before] = [await Atlas.load(pack), Ticker.shared.count];
        const view = new PlayerView(new SpritePlayer(pack).play(animation, { loop: false }), atlas);
        await new Promise<void>((resolve) => {
            view.player.onFinished = () => {
                view.destroy();
                resolve();
            };
        });
        return { frame: view.player.frame, leftListening: Ticker.shared.count - before };
    },

    async loadWithPage(url: string, pageUrl: string) {
        const pack = await loadPack(url);
        if (pack.kind !== "clips") await Painter.load(pack, { sourceOf: () => pageUrl });
    },
};

declare global {
    var tools: typeof drawing;
}
globalThis.tools = drawing;
