import { type Address, none, statuses } from "../wasm/exports.js";
import type { OpenPack } from "../wasm/open_pack.js";

export interface RigEvent {
    readonly name: string;
    /** From the animation's start. */
    readonly seconds: number;
    /** The name of a sound event is that of a sound, and the name of an action that of an animation to play. */
    readonly kind: "frame" | "sound" | "action";
    /** Either may be -1. */
    readonly bone: number;
    readonly slot: number;
    readonly integer: number;
    readonly number: number;
    readonly text: string;
    /** The name of a sound file, or empty. */
    readonly audio: string;
    readonly volume: number;
    /** From -1 at the left to 1. */
    readonly balance: number;
}

const kinds = ["frame", "sound", "action"] as const;

/** @internal */
export function readEvents(open: OpenPack, rig: Address, animation: number): RigEvent[] {
    const count = open.read((api, result) => api.ppk_rig_get_event_count(rig, animation, result)).u32();
    const indexOf = (stored: number): number => (stored === none ? -1 : stored);
    return Array.from({ length: count }, (_, index) => {
        const fields = open.read((api, result) => api.ppk_rig_get_event(rig, animation, index, result));
        return {
            seconds: fields.f64(),
            name: fields.text(),
            text: fields.text(),
            audio: fields.text(),
            kind: kinds[fields.u32()],
            bone: indexOf(fields.u32()),
            slot: indexOf(fields.u32()),
            integer: fields.u32() | 0,
            number: fields.f32(),
            volume: fields.f32(),
            balance: fields.f32(),
        };
    });
}

/** @internal The way that an animation has gone. */
export interface RigStep {
    readonly animation: number;
    readonly from: number;
    readonly to: number;
    readonly loop: boolean;
}

/** @internal In the order of passing. */
export function passedIndices(open: OpenPack, rig: Address, { animation, from, to, loop }: RigStep): number[] {
    const { api, runtime } = open;
    const [index, count] = [runtime.result, runtime.result + 4];
    const passed: number[] = [];
    let status: number;
    do {
        status = api.ppk_rig_events_between(rig, animation, from, to, +loop, passed.length, index, 1, count);
        if (status !== statuses.tooSmall) open.check(status);
        if (runtime.u32[count / 4] > 0) passed.push(runtime.u32[index / 4]);
    } while (status === statuses.tooSmall);
    return passed;
}
