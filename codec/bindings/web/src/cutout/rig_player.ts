import { checkNotNegative, forwardStepSeconds } from "../common/error.js";
import { type Matrix2, type Part, multiply } from "../common/part.js";
import type { RigBuffers } from "./rig_drawing.js";
import type { RigEvent } from "./rig_events.js";
import type { RigAnimation, RigFrame, RigPack, RigPlayhead } from "./rig_pack.js";

export interface RigPlayOptions {
    /** How long it takes over from the animation before. 0 by default. */
    fadeSeconds?: number;
    /** By default it is as its author made it. */
    loop?: boolean;
}

interface Playing extends RigPlayhead {
    readonly fadeSeconds: number;
    hasEnded: boolean;
}

/** One figure's place in the animations of a 2D rig. It starts in the rest pose. */
export class RigPlayer {
    /** 0 or more. */
    timeScale = 1;
    /** Called when an animation that does not loop comes to its end. Its last pose stays. */
    onFinished: ((animation: RigAnimation) => void) | undefined;
    /** Called for each event of the newest animation that an update passes. */
    onEvent: ((event: RigEvent, animation: RigAnimation) => void) | undefined;
    private worn: readonly number[];
    /** The last is the newest, and the others are fading out. */
    private playing: Playing[] = [];
    private solved: RigFrame | undefined;

    constructor(readonly pack: RigPack) {
        this.worn = pack.skins.flatMap(({ isWorn }, index) => (isWorn && index > 0 ? [index] : []));
    }

    /** Those that it wears over the default, each over those before it. */
    get skins(): readonly string[] {
        return this.worn.map((index) => this.pack.skins[index].name);
    }

    set skins(names: readonly string[]) {
        this.worn = names.map((name) => this.pack.indexOf(this.pack.skins, name, "skin"));
        this.solved = undefined;
    }

    /** What is playing, until it finishes. */
    get animation(): RigAnimation | undefined {
        const newest = this.playing.at(-1);
        return newest && !newest.hasEnded ? this.pack.animations[newest.animation] : undefined;
    }

    /** If it is playing already, it carries on. */
    play(name: string, { fadeSeconds = 0, loop }: RigPlayOptions = {}): this {
        const animation = this.pack.indexOf(this.pack.animations, name, "animation");
        const { isLooping, durationSeconds } = this.pack.animations[animation];
        const newest = this.playing.at(-1);
        if (newest?.animation === animation && !newest.hasEnded) {
            if (durationSeconds > 0) newest.seconds %= durationSeconds;
            newest.loop = loop ?? newest.loop;
            return this;
        }
        if (checkNotNegative(fadeSeconds, "A fade's time") === 0) this.playing = [];
        const share = this.playing.length > 0 ? 0 : 1;
        this.playing.push({ animation, seconds: 0, loop: loop ?? isLooping, share, fadeSeconds, hasEnded: false });
        this.solved = undefined;
        return this;
    }

    update(deltaSeconds: number): this {
        const step = forwardStepSeconds(deltaSeconds, this.timeScale);
        const newest = this.playing.at(-1);
        const from = newest?.seconds ?? 0;
        for (const each of this.playing) {
            each.seconds += step;
            if (each.share < 1) each.share = Math.min(each.share + step / each.fadeSeconds, 1);
        }
        this.playing.splice(0, this.playing.map((each) => each.share).lastIndexOf(1));
        this.solved = this.pack.solve(this.playing, this.worn);

        const { animation } = this;
        if (!animation || !newest) return this;
        const passed = this.onEvent ? this.pack.eventsOf({ ...newest, from, to: newest.seconds }) : [];
        newest.hasEnded = !newest.loop && newest.seconds >= animation.durationSeconds;
        for (const event of passed) this.onEvent?.(event, animation);
        if (newest.hasEnded) this.onFinished?.(animation);
        return this;
    }

    /** What to draw, from back to front. */
    get parts(): readonly Part[] {
        return this.frame.parts;
    }

    /** All of `parts` as one list of triangles, made anew with each call. */
    buffers(): RigBuffers {
        return this.pack.buffers(this.playing, this.worn);
    }

    boneMatrix(name: string): Matrix2 {
        return this.frame.bones[this.pack.indexOf(this.pack.bones, name, "bone")];
    }

    markerMatrix(name: string): Matrix2 {
        const { bone, isTracking, offset } = this.pack.markers[this.pack.indexOf(this.pack.markers, name, "marker")];
        const placed = bone < 0 ? offset : multiply(this.frame.bones[bone], offset);
        return isTracking ? { ...offset, x: placed.x, y: placed.y } : placed;
    }

    private get frame(): RigFrame {
        return (this.solved ??= this.pack.solve(this.playing, this.worn));
    }
}
