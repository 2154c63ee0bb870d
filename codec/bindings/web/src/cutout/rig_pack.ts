import { BasePack } from "../common/pack.js";
import { type BlendMode, type Colour, type Matrix2, type Part, type Region, multiply } from "../common/part.js";
import { type Address, none } from "../wasm/exports.js";
import type { OpenPack } from "../wasm/open_pack.js";
import { Fields } from "../wasm/runtime.js";

export interface RigAnimation {
    readonly name: string;
    readonly durationSeconds: number;
    /** Whether its author made it repeat for ever. */
    readonly isLooping: boolean;
}

/** A place to attach something to. */
export interface RigMarker {
    readonly name: string;
    /** -1 stands for the rig's own origin. */
    readonly bone: number;
    /** It moves with its bone, but does not turn or scale with it. */
    readonly isTracking: boolean;
    readonly offset: Matrix2;
}

/** @internal One animation's part in a pose. */
export interface RigPlayhead {
    readonly animation: number;
    seconds: number;
    loop: boolean;
    /** How far it has taken over from those before it, from 0 to 1. */
    share: number;
}

/** @internal */
export interface RigFrame {
    readonly bones: readonly Matrix2[];
    readonly parts: readonly Part[];
}

const blendModes: readonly BlendMode[] = ["normal", "add", "multiply", "screen"];
const noImage = 0xffff;
const colourBytes = 12;

function readMatrix(fields: Fields): Matrix2 {
    return { a: fields.f32(), b: fields.f32(), c: fields.f32(), d: fields.f32(), x: fields.f32(), y: fields.f32() };
}

function readColour(view: DataView, address: Address): Colour | undefined {
    if (view.getInt32(address) === -1 && view.getInt32(address + 4) === 0 && view.getInt32(address + 8) === 0)
        return undefined;
    const factor = (index: number): number => view.getUint8(address + index);
    const added = (index: number): number => view.getInt16(address + 4 + 2 * index, true);
    return { multiply: [factor(0), factor(1), factor(2), factor(3)], add: [added(0), added(1), added(2), added(3)] };
}

/** A 2D cut-out rig and its animations. */
export class RigPack extends BasePack {
    readonly kind = "rig";
    readonly pages: readonly { readonly fileName: string }[];
    readonly bones: readonly { readonly name: string }[];
    readonly markers: readonly RigMarker[];
    readonly animations: readonly RigAnimation[];
    private readonly slots: readonly { name: string; bone: number; blend: BlendMode }[];
    private readonly images: readonly { region: Region; toBone: Matrix2 }[];
    private readonly handle: Address;
    /** Players take turns with these, and so have no memory of their own to free. */
    private readonly poses: Readonly<Record<"rest" | "result" | "next", Address>>;

    /** @internal */
    constructor(open: OpenPack) {
        super(open);
        const { api } = open;
        const handle = (this.handle = open.allocateHandle(api.ppk_rig_close));
        open.check(api.ppk_rig_open(handle, open.handle, 0));
        const info = open.read((_, result) => api.ppk_rig_get_info(handle, result));
        info.text();
        const [boneCount, , slotCount, imageCount, pageCount, markerCount, animationCount] = Array.from(
            { length: 7 },
            () => info.u32(),
        );
        this.pages = open.list(pageCount, api.ppk_rig_get_page_name, handle, (fields) => ({ fileName: fields.text() }));
        this.bones = open.list(boneCount, api.ppk_rig_get_bone, handle, (fields) => ({ name: fields.text() }));
        this.slots = open.list(slotCount, api.ppk_rig_get_slot, handle, (fields) => ({
            name: fields.text(),
            bone: fields.u32(),
            blend: blendModes[fields.u32()],
        }));
        this.images = open.list(imageCount, api.ppk_rig_get_image, handle, (fields) => {
            const [, , page] = [fields.text(), fields.u32(), fields.u32()];
            const region = { page, x: fields.f32(), y: fields.f32(), width: fields.f32(), height: fields.f32() };
            return { region, toBone: readMatrix(fields) };
        });
        this.markers = open.list(markerCount, api.ppk_rig_get_marker, handle, (fields) => {
            const [name, bone, kind] = [fields.text(), fields.u32(), fields.u32()];
            return { name, bone: bone === none ? -1 : bone, isTracking: kind === 1, offset: readMatrix(fields) };
        });
        this.animations = open.list(animationCount, api.ppk_rig_get_animation, handle, (fields) => {
            const [durationSeconds, name, , playback] = [fields.f64(), fields.text(), fields.f32(), fields.u32()];
            return { name, durationSeconds, isLooping: playback !== 0 };
        });
        const openPose = (): Address => {
            const pose = open.allocateHandle(api.ppk_rig_pose_close);
            open.check(api.ppk_rig_pose_open(pose, handle, 0));
            return pose;
        };
        this.poses = { rest: openPose(), result: openPose(), next: openPose() };
    }

    /** @internal The first playhead has all the weight that the others leave. Without any, it is the rest pose. */
    solve(playheads: readonly RigPlayhead[]): RigFrame {
        const { open, handle, poses } = this;
        const { api, runtime } = open;
        for (const [index, { animation, seconds, loop, share }] of playheads.entries()) {
            open.check(api.ppk_rig_locate(handle, animation, seconds, +loop, runtime.result));
            open.check(
                api.ppk_rig_sample_pose(handle, animation, runtime.result, index === 0 ? poses.result : poses.next),
            );
            if (index > 0) open.check(api.ppk_rig_pose_blend_towards(poses.result, poses.next, share));
        }
        const frame = open.read((_, result) =>
            api.ppk_rig_pose_solve(playheads.length > 0 ? poses.result : poses.rest, result),
        );
        const [matrices, drawOrder, images, colours] = [
            new Fields(runtime, frame.u32()),
            frame.u32(),
            frame.u32(),
            frame.u32(),
        ];
        const bones = this.bones.map(() => readMatrix(matrices));
        const { view } = runtime;
        const parts: Part[] = [];
        for (const place of this.slots.keys()) {
            const slot = view.getUint16(drawOrder + 2 * place, true);
            const image = view.getUint16(images + 2 * slot, true);
            if (image === noImage) continue;
            const { bone, blend } = this.slots[slot];
            const { region, toBone } = this.images[image];
            parts.push({
                region,
                matrix: multiply(bones[bone], toBone),
                colour: readColour(view, colours + colourBytes * slot),
                blend,
            });
        }
        return { bones, parts };
    }
}
