import { type RigPack, RigPlayer, type SpritePack, SpritePlayer } from "posepress";
import type { Painter } from "posepress/canvas";
import { type Stage, addWeight, counted, scatter } from "./stage.js";

type Player = SpritePlayer | RigPlayer;

function createPlayer(pack: SpritePack | RigPack): Player {
    return pack.kind === "sprites" ? new SpritePlayer(pack) : new RigPlayer(pack);
}

/** What all animations cover. */
function boundsOf(pack: SpritePack | RigPack): DOMRect {
    const player = createPlayer(pack);
    let [left, top, right, bottom] = [-1, -1, 1, 1];
    const cover = (): void => {
        for (const { region, matrix } of player.parts) {
            for (const [u, v] of [
                [0, 0],
                [region.width, 0],
                [0, region.height],
                [region.width, region.height],
            ]) {
                const [x, y] = [matrix.a * u + matrix.c * v + matrix.x, matrix.b * u + matrix.d * v + matrix.y];
                [left, top, right, bottom] = [
                    Math.min(left, x),
                    Math.min(top, y),
                    Math.max(right, x),
                    Math.max(bottom, y),
                ];
            }
        }
    };
    cover();
    for (const { name, durationSeconds } of pack.animations) {
        player.play(name);
        for (let step = 0; step < 16; ++step) {
            player.update(durationSeconds / 16);
            cover();
        }
    }
    return new DOMRect(left, top, right - left, bottom - top);
}

/** Sprites or 2D rigs, on a canvas. */
export class FlatStage implements Stage {
    readonly canvas = document.createElement("canvas");
    readonly help = "";
    readonly clips: Stage["clips"];
    readonly facts: string[];
    private readonly players: Player[];
    private readonly bounds: DOMRect;

    constructor(private readonly painter: Painter) {
        const { pack } = painter;
        this.clips = pack.animations.map(({ name, durationSeconds }) => ({ name, durationSeconds, isAdditive: false }));
        this.facts = [pack.kind === "rig" ? counted(pack.bones.length, "bone") : counted(pack.frames.length, "frame")];
        this.players = [createPlayer(pack)];
        this.bounds = boundsOf(pack);
    }

    play(clip: string, fadeSeconds: number): void {
        for (const figure of this.players.keys()) this.playOn(figure, clip, fadeSeconds);
    }

    playOn(figure: number, clip: string, fadeSeconds: number): void {
        this.players[figure].play(clip, { fadeSeconds, loop: true });
    }

    weights(): Map<string, number> {
        const weights = new Map<string, number>();
        for (const { animation } of this.players) if (animation) addWeight(weights, animation.name, 1);
        return weights;
    }

    setCrowd(count: number): void {
        const { players } = this;
        const playing = players[0].animation;
        players.splice(count);
        for (let figure = players.length; figure < count; ++figure) {
            players.push(createPlayer(this.painter.pack));
            if (playing) this.playOn(figure, playing.name, 0);
            players[figure].update(9 * scatter(figure));
        }
    }

    animate(deltaSeconds: number): void {
        for (const player of this.players) player.update(deltaSeconds);
    }

    draw(): void {
        const { canvas, bounds, players } = this;
        const width = (canvas.width = canvas.clientWidth * devicePixelRatio);
        const height = (canvas.height = canvas.clientHeight * devicePixelRatio);
        const context = canvas.getContext("2d");
        if (!context) throw new Error("The browser gives no canvas to draw on.");
        const top = 72 * devicePixelRatio;
        const [roomX, roomY] = [0.92 * width, 0.9 * (height - top)];
        const columns = Math.min(
            Math.ceil(Math.sqrt((players.length * roomX * bounds.height) / (roomY * bounds.width))),
            players.length,
        );
        const rows = Math.ceil(players.length / columns);
        const fit = Math.min(roomX / (columns * bounds.width), roomY / (rows * bounds.height));
        // Whole pixels keep a sprite crisp, and a rig's images blur when they are much enlarged.
        const isCrisp = this.painter.pack.kind === "sprites" && fit >= 2;
        const scale = isCrisp ? Math.floor(fit) : Math.min(fit, 1.5 * devicePixelRatio);
        context.imageSmoothingEnabled = !isCrisp;
        context.translate(
            Math.round((width - scale * columns * bounds.width) / 2),
            Math.round((height + top - scale * rows * bounds.height) / 2),
        );
        context.scale(scale, scale);
        for (const [index, player] of players.entries())
            this.painter.draw(
                context,
                player,
                (index % columns) * bounds.width - bounds.x,
                Math.floor(index / columns) * bounds.height - bounds.y,
            );
    }

    dispose(): void {
        this.players.length = 0;
    }
}
