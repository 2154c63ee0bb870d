import { checkFinite } from "../common/error.js";
import { type Address, statuses } from "../wasm/exports.js";
import { Fields } from "../wasm/runtime.js";
import type { ClipPack } from "./clip_pack.js";
import { type Pose, type Track, isSameOn } from "./pose.js";
import { type RootMotion, addRootMotion } from "./root_motion.js";

export interface ClipEvent {
    readonly name: string;
    /** From the clip's start. */
    readonly seconds: number;
}

/** @internal */
export interface TrackKeys {
    readonly interpolation: "linear" | "step" | "curved";
    /** Without these, it has a key at each frame. */
    readonly seconds: number[] | undefined;
}

/** One animation of a pack. It keeps no state. */
export class Clip {
    readonly pack: ClipPack;
    readonly name: string;
    readonly durationSeconds: number;
    /** Whether it was marked as looping. */
    readonly isLooping: boolean;
    readonly isAdditive: boolean;
    readonly hasRootMotion: boolean;
    /** In order of time. */
    readonly events: readonly ClipEvent[];
    /** @internal */
    readonly handle: Address;
    /** @internal */
    readonly restPose: number;
    /** @internal */
    readonly frameCount: number;
    private driven: readonly Track[] | undefined;

    /** @internal */
    constructor(pack: ClipPack, index: number, name: string) {
        const { open } = pack;
        this.pack = pack;
        this.name = name;
        this.handle = open.allocateHandle();
        open.check(open.api.ppk_clip_open(this.handle, open.handle, index), `clip '${name}'`);
        const fields = open.read((api, result) => api.ppk_clip_get_info(this.handle, result));
        const info = {
            durationSeconds: fields.f64(),
            baseSeconds: fields.f64(),
            baseClip: fields.text(),
            additiveBase: fields.u32(),
            playback: fields.u32(),
            boneCount: fields.u32(),
            morphCount: fields.u32(),
            restPose: fields.u32(),
            frameCount: fields.u32(),
            framesPerSecond: fields.f32(),
            eventCount: fields.u32(),
            hasRootMotion: fields.u32(),
        };
        this.durationSeconds = info.durationSeconds;
        this.isLooping = info.playback !== 0;
        this.isAdditive = info.additiveBase !== 0;
        this.hasRootMotion = info.hasRootMotion !== 0;
        this.restPose = info.restPose;
        this.frameCount = info.frameCount;
        this.events = open.list(info.eventCount, open.api.ppk_clip_get_event, this.handle, readEvent);
    }

    /** The pose at a time, which is held at the clip's ends unless it loops. */
    sample(seconds: number, loop = false, pose: Pose = this.pack.createPose()): Pose {
        const { open, blender } = this.pack;
        open.check(open.api.ppk_clip_locate(this.handle, checkFinite(seconds, "A time"), +loop, open.runtime.result));
        pose.set(blender.sample(this.handle, open.runtime.result));
        return pose;
    }

    /** Where the clip has taken the character by that time. Each loop carries on from the one before. */
    rootMotionAt(seconds: number, loop = false): RootMotion {
        const { open } = this.pack;
        const { result } = open.runtime;
        const place = { x: 0, y: 0, z: 0, yawRadians: 0 };
        open.check(open.api.ppk_clip_root_motion_at(this.handle, checkFinite(seconds, "A time"), +loop, result));
        addRootMotion(place, open.runtime.f32, result / 4, 1);
        return place;
    }

    /** @internal */
    addRootMotionBetween(sum: RootMotion, from: number, to: number, loop: boolean, share: number): void {
        const { open } = this.pack;
        open.check(open.api.ppk_clip_root_motion_between(this.handle, from, to, +loop, open.runtime.result));
        addRootMotion(sum, open.runtime.f32, open.runtime.result / 4, share);
    }

    /** @internal */
    eventsBetween(from: number, to: number, loop: boolean): ClipEvent[] {
        const { open } = this.pack;
        const { runtime } = open;
        const count = runtime.result + eventBytes;
        const passed: ClipEvent[] = [];
        let status: number;
        do {
            status = open.api.ppk_clip_events_between(
                this.handle,
                from,
                to,
                +loop,
                passed.length,
                runtime.result,
                1,
                count,
            );
            if (status !== statuses.tooSmall) open.check(status);
            if (runtime.u32[count / 4] > 0) passed.push(readEvent(new Fields(runtime, runtime.result)));
        } while (status === statuses.tooSmall);
        return passed;
    }

    /** @internal It lasts until the pack's next call. */
    sampleFrame(frame: number): Pose {
        const { runtime } = this.pack.open;
        runtime.u32.set([frame, 0], runtime.result / 4);
        return this.pack.blender.sample(this.handle, runtime.result);
    }

    /** @internal Two at the same time are a cut. */
    frameSeconds(): number[] {
        const { open } = this.pack;
        return open.list(this.frameCount, open.api.ppk_clip_get_frame_seconds, this.handle, (fields) => fields.f64());
    }

    /** @internal */
    rootKeySeconds(): number[] {
        const { api, runtime } = this.pack.open;
        const seconds: number[] = [];
        while (api.ppk_web_get_root_key_seconds(this.handle, seconds.length, runtime.result) === statuses.ok)
            seconds.push(runtime.view.getFloat64(runtime.result, true));
        return seconds;
    }

    /** @internal */
    keysOf(track: Track): TrackKeys {
        const { open } = this.pack;
        const fields = open.read((api, result) => api.ppk_web_get_track(this.handle, track.number, result));
        const [times, length, stored] = [fields.u32(), fields.u32(), fields.u32()];
        const interpolation = (["linear", "step", "curved"] as const)[stored];
        // Version 1 turns along a straight line, and not at an even speed.
        const isUneven = interpolation === "linear" && track.channel === "rotation" && open.formatVersion === 1;
        return {
            interpolation: isUneven ? "curved" : interpolation,
            seconds:
                length === 0
                    ? undefined
                    : Array.from({ length }, (_, key) => open.runtime.view.getFloat32(times + 4 * key, true)),
        };
    }

    /** @internal The tracks that ever leave the pack's first rest pose, or that an additive clip changes. */
    drivenTracks(): readonly Track[] {
        if (this.driven) return this.driven;
        const rest = this.pack.blender.restPose(this.isAdditive ? this.restPose : 0);
        let still = this.pack.tracks.filter((track) => !this.keysOf(track).seconds);
        for (let frame = 0; frame < this.frameCount; ++frame) {
            const pose = this.sampleFrame(frame);
            still = still.filter((track) => isSameOn(track, pose, rest));
        }
        const isStill = new Set(still);
        return (this.driven = this.pack.tracks.filter((track) => !isStill.has(track)));
    }
}

const eventBytes = 16;

function readEvent(fields: Fields): ClipEvent {
    return { seconds: fields.f64(), name: fields.text() };
}
