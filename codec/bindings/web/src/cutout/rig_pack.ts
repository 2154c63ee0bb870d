import { BasePack } from "../common/pack.js";
import { type Matrix2, type Part, type Region, multiply } from "../common/part.js";
import { type Address, none } from "../wasm/exports.js";
import type { OpenPack } from "../wasm/open_pack.js";
import { Fields } from "../wasm/runtime.js";
import { type RigBuffers, RigDrawing } from "./rig_drawing.js";
import { type RigEvent, type RigStep, passedIndices, readEvents } from "./rig_events.js";

export interface RigAnimation {
    readonly name: string;
    readonly durationSeconds: number;
    /** Whether its author made it repeat for ever. */
    readonly isLooping: boolean;
    /** In order of time. */
    readonly events: readonly RigEvent[];
}

export interface RigSkin {
    readonly name: string;
    /** Whether a new player wears it. */
    readonly isWorn: boolean;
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

function readMatrix(fields: Fields): Matrix2 {
    return { a: fields.f32(), b: fields.f32(), c: fields.f32(), d: fields.f32(), x: fields.f32(), y: fields.f32() };
}

/** A 2D cut-out rig and its animations. */
export class RigPack extends BasePack {
    readonly kind = "rig";
    readonly pages: readonly { readonly fileName: string; readonly isPremultiplied: boolean }[];
    readonly bones: readonly { readonly name: string }[];
    readonly markers: readonly RigMarker[];
    readonly animations: readonly RigAnimation[];
    /** None for a rig that has only one look. The first is the default, which shows wherever the others have nothing. */
    readonly skins: readonly RigSkin[];
    readonly slots: readonly { readonly name: string; readonly bone: number }[];
    private readonly images: readonly { region: Region; toBone: Matrix2; isMesh: boolean }[];
    private readonly drawing: RigDrawing;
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
        const isSo = (ask: typeof api.ppk_rig_is_mesh, index: number): boolean =>
            open.read((_, result) => ask(handle, index, result)).u32() !== 0;
        this.pages = open.list(pageCount, api.ppk_rig_get_page_name, handle, (fields, index) => ({
            fileName: fields.text(),
            isPremultiplied: isSo(api.ppk_rig_is_page_premultiplied, index),
        }));
        const skinCount = open.read((_, result) => api.ppk_rig_get_skin_count(handle, result)).u32();
        this.skins = open.list(skinCount, api.ppk_rig_get_skin, handle, (fields) => ({
            name: fields.text(),
            isWorn: fields.u32() !== 0,
        }));
        this.bones = open.list(boneCount, api.ppk_rig_get_bone, handle, (fields) => ({ name: fields.text() }));
        this.slots = open.list(slotCount, api.ppk_rig_get_slot, handle, (fields) => ({
            name: fields.text(),
            bone: fields.u32(),
        }));
        this.images = open.list(imageCount, api.ppk_rig_get_image, handle, (fields, index) => {
            const [, , page] = [fields.text(), fields.u32(), fields.u32()];
            const region = { page, x: fields.f32(), y: fields.f32(), width: fields.f32(), height: fields.f32() };
            return { region, toBone: readMatrix(fields), isMesh: isSo(api.ppk_rig_is_mesh, index) };
        });
        this.markers = open.list(markerCount, api.ppk_rig_get_marker, handle, (fields) => {
            const [name, bone, kind] = [fields.text(), fields.u32(), fields.u32()];
            return { name, bone: bone === none ? -1 : bone, isTracking: kind === 1, offset: readMatrix(fields) };
        });
        this.animations = open.list(animationCount, api.ppk_rig_get_animation, handle, (fields, index) => {
            const [durationSeconds, name, , playback] = [fields.f64(), fields.text(), fields.f32(), fields.u32()];
            return { name, durationSeconds, isLooping: playback !== 0, events: readEvents(open, handle, index) };
        });
        const openPose = (): Address => {
            const pose = open.allocateHandle(api.ppk_rig_pose_close);
            open.check(api.ppk_rig_pose_open(pose, handle, 0));
            return pose;
        };
        this.poses = { rest: openPose(), result: openPose(), next: openPose() };
        this.drawing = new RigDrawing(open, handle);
    }

    /** @internal The first playhead has all the weight that the others leave. Without any, it is the rest pose. */
    solve(playheads: readonly RigPlayhead[], skins: readonly number[]): RigFrame {
        const { pose, matrices } = this.pose(playheads, skins);
        const bones = this.bones.map(() => readMatrix(matrices));
        const parts = this.drawing.draw(pose).map((drawn): Part => {
            const { region, toBone, isMesh } = this.images[drawn.image];
            const { colour, blend } = drawn;
            return isMesh
                ? { region, matrix: toBone, colour, blend, mesh: this.drawing.trianglesOf(drawn) }
                : { region, matrix: multiply(bones[this.slots[drawn.slot].bone], toBone), colour, blend };
        });
        return { bones, parts };
    }

    /** @internal */
    buffers(playheads: readonly RigPlayhead[], skins: readonly number[]): RigBuffers {
        return this.drawing.buffersOf(this.drawing.draw(this.pose(playheads, skins).pose));
    }

    /** @internal */
    eventsOf(step: RigStep): RigEvent[] {
        const { events } = this.animations[step.animation];
        return events.length === 0 ? [] : passedIndices(this.open, this.handle, step).map((index) => events[index]);
    }

    private pose(playheads: readonly RigPlayhead[], skins: readonly number[]): { pose: Address; matrices: Fields } {
        const { open, handle, poses } = this;
        const { api, runtime } = open;
        const pose = playheads.length > 0 ? poses.result : poses.rest;
        if (this.skins.length > 1) {
            open.check(api.ppk_rig_pose_set_skin(pose, 0));
            for (const skin of skins) open.check(api.ppk_rig_pose_add_skin(pose, skin));
        }
        for (const [index, { animation, seconds, loop, share }] of playheads.entries()) {
            open.check(api.ppk_rig_locate(handle, animation, seconds, +loop, runtime.result));
            open.check(api.ppk_rig_sample_pose(handle, animation, runtime.result, index === 0 ? pose : poses.next));
            if (index > 0) open.check(api.ppk_rig_pose_blend_towards(pose, poses.next, share));
        }
        const frame = open.read((_, result) => api.ppk_rig_pose_solve(pose, result));
        return { pose, matrices: new Fields(runtime, frame.u32()) };
    }
}
