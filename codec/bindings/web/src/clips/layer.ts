import { PosepressError, checkFinite, checkNotNegative } from "../common/error.js";
import { Action } from "./action.js";
import type { Clip } from "./clip.js";
import type { ClipPack } from "./clip_pack.js";

/** An `override` layer replaces what is below it, and an `additive` one plays additive clips on top of it. */
export type LayerMode = "base" | "override" | "additive";

/** Where a layer has weight, from 0 to 1, by the pack's names. */
export interface Mask {
    /** Each stands for all bones below it too, up to the next that is named. Others have 0. */
    bones?: Readonly<Record<string, number>>;
    /** Others have the value of the bone that carries their mesh. */
    morphs?: Readonly<Record<string, number>>;
}

export interface PlayOptions {
    /** How long it takes over from what was playing on the layer. 0 by default. */
    fadeSeconds?: number;
    /** These two stay with the action, for the next time too. */
    loop?: boolean;
    timeScale?: number;
}

/** Clips that are mixed with each other by their weights. */
export class Layer {
    readonly mode: LayerMode;
    /** From 0 to 1. */
    weight = 1;
    /** @internal */
    readonly active: Action[] = [];
    /** @internal For each bone, and then each morph target. */
    readonly maskValues: Float32Array | undefined;
    private readonly pack: ClipPack;
    private readonly onActivate: (clip: Clip) => void;
    private readonly actionsByClip = new Map<Clip, Action>();

    /** @internal */
    constructor(pack: ClipPack, mode: LayerMode, mask: Mask | undefined, onActivate: (clip: Clip) => void) {
        this.pack = pack;
        this.mode = mode;
        this.maskValues = mask && valuesOfMask(pack, mask);
        this.onActivate = onActivate;
    }

    /** Those that play now. */
    get actions(): readonly Action[] {
        return [...this.active];
    }

    /** The same clip always gives the same action. */
    clipAction(clip: string | Clip): Action {
        const found = typeof clip === "string" ? this.pack.clip(clip) : clip;
        let action = this.actionsByClip.get(found);
        if (action) return action;
        const refuse = (cause: string): never => {
            throw new PosepressError("misuse", `${found.pack.name}: clip '${found.name}' ${cause}`);
        };
        if (found.pack !== this.pack) refuse("is not from this mixer's pack");
        if (found.isAdditive !== (this.mode === "additive"))
            refuse(found.isAdditive ? "is additive, and needs an additive layer" : "is not additive, but the layer is");
        this.actionsByClip.set(found, (action = new Action(this, found)));
        return action;
    }

    /** Makes this the layer's only clip. If it is playing already, it carries on. */
    play(clip: string | Clip, { fadeSeconds = 0, loop, timeScale }: PlayOptions = {}): Action {
        const action = this.clipAction(clip);
        if (timeScale !== undefined) action.timeScale = checkFinite(timeScale, "timeScale");
        if (loop !== undefined) action.loop = loop;
        if (!action.isActive && action.time === 0) action.reset();
        // A game may ask on every frame, and the fade must still come to an end.
        const isUnderWay = action.isActive && this.active.every((each) => each.isFadingOut === (each !== action));
        if (isUnderWay && fadeSeconds > 0 && !action.isFinished) return action;
        for (const other of this.actions) if (other !== action) other.fadeOut(fadeSeconds);
        return action.fadeIn(fadeSeconds);
    }

    stop(fadeSeconds = 0): void {
        for (const action of this.actions) action.fadeOut(fadeSeconds);
    }

    /** @internal */
    totalWeight(): number {
        let total = 0;
        for (const action of this.active) total += action.effectiveWeight;
        return total;
    }

    /** @internal */
    activate(action: Action): void {
        this.onActivate(action.clip);
        this.active.push(action);
    }

    /** @internal */
    deactivate(action: Action): void {
        if (action.isActive) this.active.splice(this.active.indexOf(action), 1);
    }
}

function valuesOfMask(pack: ClipPack, mask: Mask): Float32Array {
    const byIndex = (
        items: readonly { name: string }[],
        noun: string,
        named: Mask["bones"] = {},
    ): Map<number, number> =>
        new Map(
            Object.entries(named).map(([name, value]) => {
                if (checkNotNegative(value, "A mask's value") > 1)
                    throw new PosepressError("misuse", `A mask's value must be 1 or less, not ${value}`);
                return [pack.indexOf(items, name, noun), value];
            }),
        );
    const bones = byIndex(pack.bones, "bone", mask.bones);
    const morphs = byIndex(pack.morphs, "morph target", mask.morphs);
    const values = new Float32Array(pack.bones.length + pack.morphs.length);
    for (const [index, { parent }] of pack.bones.entries())
        values[index] = bones.get(index) ?? (parent < 0 ? 0 : values[parent]);
    for (const [index, { bone }] of pack.morphs.entries())
        values[pack.bones.length + index] = morphs.get(index) ?? values[bone];
    return values;
}
