import { forwardStepSeconds } from "../common/error.js";
import type { Part } from "../common/part.js";
import type { SpriteAnimation, SpritePack } from "./sprite_pack.js";

export interface SpritePlayOptions {
    /** For ever, or once. By default it plays as often as the artist's file says. */
    loop?: boolean;
}

/** One sprite's place in an animation. It starts on the pack's first frame. */
export class SpritePlayer {
    /** 0 or more. */
    timeScale = 1;
    /** Called when an animation has played for the last time. Its last frame stays. */
    onFinished: ((animation: SpriteAnimation) => void) | undefined;
    private playing: { readonly index: number; endSeconds: number; seconds: number } | undefined;
    private shown = 0;

    constructor(readonly pack: SpritePack) {}

    /** What is playing, until it finishes. */
    get animation(): SpriteAnimation | undefined {
        return this.playing && this.pack.animations[this.playing.index];
    }

    /** An index into the pack's frames. */
    get frame(): number {
        return this.shown;
    }

    /** If it is playing already, it carries on. */
    play(name: string, { loop }: SpritePlayOptions = {}): this {
        const index = this.pack.indexOf(this.pack.animations, name, "animation");
        const { durationSeconds, repeatCount } = this.pack.animations[index];
        const count = loop === undefined ? repeatCount : loop ? 0 : 1;
        const seconds = this.playing?.index === index ? this.playing.seconds : 0;
        const endSeconds =
            count === 0 ? Infinity : Math.max(count, Math.ceil(seconds / durationSeconds) || 0) * durationSeconds;
        this.playing = { index, endSeconds, seconds };
        this.shown = this.pack.frameAt(index, seconds, true);
        return this;
    }

    /** Stops on a frame, given by its name or index. */
    show(frame: string | number): this {
        const index = typeof frame === "string" ? this.pack.indexOf(this.pack.frames, frame, "frame") : frame;
        this.pack.partsOf(index);
        this.playing = undefined;
        this.shown = index;
        return this;
    }

    update(deltaSeconds: number): this {
        const step = forwardStepSeconds(deltaSeconds, this.timeScale);
        const { playing } = this;
        if (!playing) return this;
        playing.seconds += step;
        const hasEnded = playing.seconds >= playing.endSeconds;
        this.shown = this.pack.frameAt(playing.index, playing.seconds, !hasEnded);
        if (hasEnded) {
            this.playing = undefined;
            this.onFinished?.(this.pack.animations[playing.index]);
        }
        return this;
    }

    /** What to draw, with the pivot at the origin. */
    get parts(): readonly Part[] {
        return this.pack.partsOf(this.shown);
    }
}
