import { PosepressError, checkFinite, checkNotNegative } from "../common/error.js";
import type { Action } from "./action.js";
import type { Clip } from "./clip.js";
import type { ClipPack } from "./clip_pack.js";
import { Layer, type Mask, type PlayOptions } from "./layer.js";
import type { Channel, Pose, Track } from "./pose.js";
import type { RootMotion } from "./root_motion.js";

export interface LayerOptions {
    /** `override` by default. */
    mode?: "override" | "additive";
    /** Without one, the layer is for the whole character. */
    mask?: Mask;
    weight?: number;
}

/** A clip's event that an update has passed. Both clips of a cross-fade give theirs. */
export interface PassedEvent {
    readonly name: string;
    readonly seconds: number;
    readonly action: Action;
}

/** The bones, or morph targets, to write for each channel. */
export type Targets = Readonly<Record<Channel, readonly number[]>>;

function targetsOf(tracks: Iterable<Track>): Targets {
    const targets: Record<Channel, number[]> = { rotation: [], translation: [], scale: [], weight: [] };
    for (const { channel, target } of tracks) targets[channel].push(target);
    return targets;
}

/** Plays a pack on one character. A subclass gives the result to an engine. */
export abstract class Mixer {
    /** For all actions and fades. */
    timeScale = 1;
    /** Whether root motion moves the character. If not, move it yourself by `rootMotion`. */
    applyRootMotion = true;
    /** What the last update came to, in the character's own space before it. Only the base layer counts. */
    readonly rootMotion: Readonly<RootMotion> = { x: 0, y: 0, z: 0, yawRadians: 0 };
    readonly baseLayer: Layer;
    private readonly layers: Layer[] = [];
    private readonly playedClips = new Set<Clip>();
    private readonly drivenTracks = new Set<Track>();
    /** Undefined until the first pose, which is written whole: the character's rest pose need not be the pack's. */
    private targets: Targets | undefined;
    private isPosed = false;

    protected constructor(readonly pack: ClipPack) {
        this.baseLayer = this.createLayer("base", undefined);
    }

    /** Cross-fades the base layer to a clip. */
    play(clip: string | Clip, options?: PlayOptions): Action {
        return this.baseLayer.play(clip, options);
    }

    /** A clip's action on the base layer, to blend by weights of your own. */
    clipAction(clip: string | Clip): Action {
        return this.baseLayer.clipAction(clip);
    }

    /** Stops all layers, which leaves the rest pose. */
    stop(fadeSeconds = 0): void {
        for (const layer of this.layers) layer.stop(fadeSeconds);
    }

    /** It goes on top of those before it. */
    addLayer({ mode = "override", mask, weight = 1 }: LayerOptions = {}): Layer {
        if (!["override", "additive"].includes(mode))
            throw new PosepressError("misuse", `A layer's mode is 'override' or 'additive', not '${mode}'`);
        const layer = this.createLayer(mode, mask);
        layer.weight = weight;
        return layer;
    }

    removeLayer(layer: Layer): void {
        const index = this.layers.indexOf(layer);
        if (index < 1) throw new PosepressError("misuse", "Only a layer that this mixer has added can be removed");
        layer.stop();
        this.layers.splice(index, 1);
    }

    /** Advances all actions, poses and moves the character, and then tells of events. */
    update(deltaSeconds: number): this {
        const step = checkFinite(deltaSeconds, "A time step") * checkFinite(this.timeScale, "A mixer's timeScale");
        const motion: RootMotion = this.rootMotion;
        motion.x = motion.y = motion.z = motion.yawRadians = 0;
        let notices: (() => void)[] | undefined;
        let isPlaying = false;
        for (const layer of this.layers) {
            checkNotNegative(layer.weight, "A layer's weight");
            for (let index = 0; index < layer.active.length;) {
                const action = layer.active[index];
                const from = action.runningSeconds;
                const hasFinished = action.advance(step);
                if (action.hasFadedOut) {
                    action.stop();
                    continue;
                }
                const { clip, runningSeconds: to, loop } = action;
                if (clip.hasRootMotion && layer === this.baseLayer)
                    clip.addRootMotionBetween(motion, from, to, loop, action.effectiveWeight * layer.weight);
                if (hasFinished || clip.events.length > 0) this.noteEvents((notices ??= []), action, from, hasFinished);
                isPlaying = true;
                ++index;
            }
        }
        if (isPlaying || this.isPosed) this.poseCharacter();
        this.isPosed = isPlaying;
        this.finishRootMotion(motion);
        // Listeners may play, stop or dispose of anything, so they come last.
        if (notices) for (const notice of notices) notice();
        return this;
    }

    /** The pose only lasts for the call. */
    protected abstract writePose(pose: Pose, targets: Targets): void;
    protected abstract moveCharacter(motion: Readonly<RootMotion>): void;
    protected abstract notifyEvent(event: PassedEvent): void;
    protected abstract notifyFinished(action: Action): void;

    private createLayer(mode: Layer["mode"], mask: Mask | undefined): Layer {
        const layer = new Layer(this.pack, mode, mask, (clip) => this.drive(clip));
        this.layers.push(layer);
        return layer;
    }

    private drive(clip: Clip): void {
        if (this.playedClips.has(clip)) return;
        for (const track of clip.drivenTracks()) this.drivenTracks.add(track);
        this.playedClips.add(clip);
        this.targets &&= targetsOf(this.drivenTracks);
    }

    private noteEvents(notices: (() => void)[], action: Action, fromSeconds: number, hasFinished: boolean): void {
        if (action.effectiveWeight * action.layer.weight > 0)
            for (const event of action.clip.eventsBetween(fromSeconds, action.runningSeconds, action.loop))
                notices.push(() => this.notifyEvent({ ...event, action }));
        if (hasFinished) notices.push(() => this.notifyFinished(action));
    }

    private poseCharacter(): void {
        this.writePose(this.pack.blender.blend(this.layers), this.targets ?? targetsOf(this.pack.tracks));
        this.targets ??= targetsOf(this.drivenTracks);
    }

    private finishRootMotion(motion: RootMotion): void {
        if (motion.x === 0 && motion.y === 0 && motion.z === 0 && motion.yawRadians === 0) return;
        const total = Math.max(this.baseLayer.totalWeight() * this.baseLayer.weight, 1);
        motion.x /= total;
        motion.y /= total;
        motion.z /= total;
        motion.yawRadians /= total;
        if (this.applyRootMotion) this.moveCharacter(motion);
    }
}
