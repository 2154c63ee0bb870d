import type { Address } from "../wasm/exports.js";
import type { OpenPack } from "../wasm/open_pack.js";
import type { Action } from "./action.js";
import type { Layer } from "./layer.js";
import { type Pose, valuesPerBone } from "./pose.js";

/** The words of a `ppk_layer`. */
const word = {
    clip: 0,
    playhead: 1,
    weight: 3,
    mode: 4,
    mask: 5,
    morphMask: 6,
    pose: 7,
    weights: 8,
    boneCount: 9,
    morphCount: 10,
    count: 11,
} as const;
const modes = { blend: 0, override: 1, additive: 2 } as const;
/** Weights that fade into each other add up to one only within rounding. */
const leastWeight = 1e-6;

/** A pack's working memory. Characters take turns with it, and so have none of their own to free. */
export class Blender {
    private readonly valueCount: number;
    private readonly result: Address;
    private resultView: Pose = new Float32Array(0);
    private readonly workspace: Address;
    private entries: Address = 0;
    private entryCapacity = 0;
    private entryCount = 0;
    /** Each has room for a pose, and so for a mask. */
    private readonly buffers: Address[] = [];
    private usedBufferCount = 0;

    constructor(
        private readonly open: OpenPack,
        private readonly boneCount: number,
        private readonly morphCount: number,
    ) {
        this.valueCount = boneCount * valuesPerBone + morphCount;
        this.result = open.allocate(4 * this.valueCount);
        this.workspace = open.allocateHandle(open.api.ppk_workspace_close);
    }

    restPose(index: number): Pose {
        this.writeRestPose(index, this.result);
        return this.viewResult().slice();
    }

    /** It lasts until the next call. */
    sample(clip: Address, playhead: Address): Pose {
        const { open, result } = this;
        open.check(open.api.ppk_clip_sample_pose(clip, playhead, result, this.boneCount));
        open.check(open.api.ppk_clip_sample_weights(clip, playhead, this.weightsOf(result), this.morphCount));
        return this.viewResult();
    }

    /** The first layer is the base. The pose lasts until the next call. */
    blend(layers: readonly Layer[]): Pose {
        let needed = 0;
        for (const layer of layers) needed += layer.active.length + 1;
        this.reserve(needed);
        this.entryCount = 0;
        this.usedBufferCount = 0;
        for (const layer of layers) {
            if (layer.mode === "base") this.addBase(layer);
            else if (layer.mode === "override") this.addOverride(layer);
            else this.addAdditive(layer);
        }
        this.blendFrom(0, this.result);
        return this.viewResult();
    }

    /** The rest pose makes up what the weights lack of one. */
    private addBase(layer: Layer): void {
        for (const action of layer.active) this.addAction(action, action.effectiveWeight * layer.weight, modes.blend);
        const missing = 1 - layer.totalWeight() * layer.weight;
        if (missing < leastWeight) return;
        const pose = this.takeBuffer();
        this.writeRestPose(layer.active.at(0)?.clip.restPose ?? 0, pose);
        this.addPose(pose, missing, modes.blend);
    }

    /** Its clips are mixed with each other first, or what is below would show through a cross-fade. */
    private addOverride(layer: Layer): void {
        const weight = Math.min(layer.totalWeight(), 1) * layer.weight;
        if (weight <= 0) return;
        if (layer.active.length === 1) {
            this.setMask(this.addAction(layer.active[0], weight, modes.override), layer);
            return;
        }
        const first = this.entryCount;
        const pose = this.takeBuffer();
        for (const action of layer.active) this.addAction(action, action.effectiveWeight, modes.blend);
        this.blendFrom(first, pose);
        this.setMask(this.addPose(pose, weight, modes.override), layer);
    }

    private addAdditive(layer: Layer): void {
        for (const action of layer.active)
            this.setMask(this.addAction(action, action.effectiveWeight * layer.weight, modes.additive), layer);
    }

    /** Gives the entry's first word. */
    private addEntry(weight: number, mode: number): number {
        const { u32, f32 } = this.open.runtime;
        const entry = (this.entries >> 2) + word.count * this.entryCount++;
        for (let place = entry; place < entry + word.boneCount; ++place) u32[place] = 0;
        f32[entry + word.weight] = weight;
        u32[entry + word.mode] = mode;
        u32[entry + word.boneCount] = this.boneCount;
        u32[entry + word.morphCount] = this.morphCount;
        return entry;
    }

    private addAction(action: Action, weight: number, mode: number): number {
        const { open } = this;
        const entry = this.addEntry(weight, mode);
        const clip = action.clip.handle;
        open.runtime.u32[entry + word.clip] = clip;
        open.check(open.api.ppk_clip_locate(clip, action.runningSeconds, +action.loop, 4 * (entry + word.playhead)));
        return entry;
    }

    private addPose(pose: Address, weight: number, mode: number): number {
        const entry = this.addEntry(weight, mode);
        const { u32 } = this.open.runtime;
        u32[entry + word.pose] = pose;
        if (this.morphCount > 0) u32[entry + word.weights] = this.weightsOf(pose);
        return entry;
    }

    private setMask(entry: number, layer: Layer): void {
        if (!layer.maskValues) return;
        const mask = this.takeBuffer();
        const { u32, f32 } = this.open.runtime;
        f32.set(layer.maskValues, mask / 4);
        u32[entry + word.mask] = mask;
        u32[entry + word.morphMask] = mask + 4 * this.boneCount;
    }

    /** Blends the last entries, and takes them off the list. */
    private blendFrom(first: number, pose: Address): void {
        const { open, boneCount, morphCount } = this;
        const entries = this.entries + 4 * word.count * first;
        const count = this.entryCount - first;
        const weights = this.weightsOf(pose);
        open.check(
            open.api.ppk_blend_layers(
                this.workspace,
                open.handle,
                entries,
                count,
                pose,
                boneCount,
                weights,
                morphCount,
            ),
        );
        this.entryCount = first;
    }

    private reserve(entryCount: number): void {
        const { open } = this;
        const { api } = open;
        if (entryCount <= this.entryCapacity) return;
        const capacity = 2 * entryCount;
        this.entries = open.allocate(4 * word.count * capacity);
        api.ppk_workspace_close(this.workspace);
        open.check(api.ppk_workspace_open(this.workspace, this.boneCount, this.morphCount, capacity, 0));
        this.entryCapacity = capacity;
    }

    private takeBuffer(): Address {
        if (this.usedBufferCount === this.buffers.length) this.buffers.push(this.open.allocate(4 * this.valueCount));
        return this.buffers[this.usedBufferCount++];
    }

    private writeRestPose(index: number, pose: Address): void {
        const { open } = this;
        open.check(open.api.ppk_pack_get_rest_pose(open.handle, index, pose, this.boneCount));
        open.check(open.api.ppk_pack_get_rest_weights(open.handle, index, this.weightsOf(pose), this.morphCount));
    }

    private weightsOf(pose: Address): Address {
        return pose + 4 * valuesPerBone * this.boneCount;
    }

    private viewResult(): Pose {
        if (this.resultView.length === 0)
            this.resultView = this.open.runtime.f32.subarray(this.result / 4, this.result / 4 + this.valueCount);
        return this.resultView;
    }
}
