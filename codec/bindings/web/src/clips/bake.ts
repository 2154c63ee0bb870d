import type { Clip } from "./clip.js";
import type { ClipPack } from "./clip_pack.js";
import { type Pose, type Track, valuesPerBone } from "./pose.js";
import { moveTopBone } from "./root_motion.js";

export interface BakeOptions {
    /** The names of the clips to take. All by default. */
    clips?: readonly string[];
    /** Leaves root motion out. By default it goes back into the top bones, as in the source. */
    inPlace?: boolean;
}

export interface Key {
    readonly seconds: number;
    readonly value: Float32Array;
}

/** Keys for an engine that holds them, or mixes them evenly. Two at the same time are a cut. */
export interface BakedTrack {
    readonly track: Track;
    readonly isStepped: boolean;
    readonly keys: readonly Key[];
}

export interface BakedClip {
    readonly clip: Clip;
    readonly tracks: readonly BakedTrack[];
}

type Sampler = (seconds: number) => Float32Array;

/** How closely straight pieces follow a curve: in metres, radians, or shares of a scale or a weight. */
const curveTolerance = 1e-5;
const shortestPieceSeconds = 2e-4;

/** The runtime takes a time this near a frame or a key to be on it. */
function roundingSeconds(seconds: number): number {
    return 3e-8 + seconds * 2 ** -23;
}

/** The runtime takes a step between frames this early. */
function stepLeadSeconds(seconds: number): number {
    return Math.max(2e-5, seconds * 2 ** -24);
}

function isSame(a: Float32Array, b: Float32Array): boolean {
    return a.every((value, place) => value === b[place]);
}

/** Whether a value is what an engine gives at a share of the way between two keys. */
function isOnLine(from: Float32Array, to: Float32Array, share: number, value: Float32Array): boolean {
    const dot = (a: Float32Array, b: Float32Array): number => a.reduce((sum, each, place) => sum + each * b[place], 0);
    let [ofFrom, ofTo, ofValue] = [1 - share, share, 1];
    let allowed = curveTolerance + 4 * 2 ** -23 * Math.hypot(...value);
    if (value.length === 4) {
        const cosine = dot(from, to);
        const angle = Math.acos(Math.min(Math.abs(cosine), 1));
        if (angle > 1e-3)
            [ofFrom, ofTo] = [Math.sin(ofFrom * angle) / Math.sin(angle), Math.sin(ofTo * angle) / Math.sin(angle)];
        if (cosine < 0) ofTo = -ofTo;
        if (ofFrom * dot(from, value) + ofTo * dot(to, value) < 0) ofValue = -1;
        allowed /= 2;
    }
    return (
        Math.hypot(...value.map((each, place) => from[place] * ofFrom + to[place] * ofTo - each * ofValue)) <= allowed
    );
}

/** Adds keys wherever straight pieces would stray. */
function followCurve(keys: readonly Key[], sample: Sampler): Key[] {
    const result = keys.slice(0, 1);
    const extend = (from: Key, to: Key): void => {
        const span = to.seconds - from.seconds;
        const fits = (share: number): boolean =>
            isOnLine(from.value, to.value, share, sample(from.seconds + span * share));
        if (span < Math.max(shortestPieceSeconds, 64 * roundingSeconds(to.seconds)) || [0.5, 0.25, 0.75].every(fits)) {
            result.push(to);
            return;
        }
        // Engines hold times as floats.
        const seconds = Math.fround(from.seconds + span / 2);
        const middle = { seconds, value: sample(seconds) };
        extend(from, middle);
        extend(middle, to);
    };
    for (let key = 1; key < keys.length; ++key) extend(keys[key - 1], keys[key]);
    return result;
}

/** Keys at these times and at both ends. A cut gets one for each of its sides. */
function keysAt(times: readonly number[], cuts: ReadonlySet<number>, durationSeconds: number, sample: Sampler): Key[] {
    const inside = times.filter((seconds) => seconds > 0 && seconds < durationSeconds);
    return [...new Set([0, ...inside, durationSeconds])]
        .sort((a, b) => a - b)
        .flatMap((seconds) => {
            const key = { seconds, value: sample(seconds) };
            if (seconds === 0 || !cuts.has(seconds)) return [key];
            return [{ seconds, value: sample(seconds - 4 * roundingSeconds(seconds)) }, key];
        });
}

function repeatsIn(times: readonly number[]): number[] {
    return times.filter((seconds, key) => key > 0 && seconds === times[key - 1]);
}

/** Moves cuts and steps forward as the runtime does, so that a time which is right on one shows what follows it. */
function withEarlyJumps(keys: readonly Key[], isStepped: boolean, leadOf: (seconds: number) => number): Key[] {
    let earliest = 0;
    return keys.map(({ seconds, value }, key) => {
        const isJump = isStepped || keys[key + 1]?.seconds === seconds || keys[key - 1]?.seconds === seconds;
        earliest = Math.max(earliest, isJump ? seconds - leadOf(seconds) : seconds);
        return { seconds: earliest, value };
    });
}

/** Leaves out the keys in the middle of a hold. */
function withoutRepeats(keys: readonly Key[]): Key[] {
    return keys.filter(
        ({ value }, key) =>
            key === 0 ||
            !isSame(value, keys[key - 1].value) ||
            (key + 1 < keys.length && !isSame(value, keys[key + 1].value)),
    );
}

class ClipBaker {
    private readonly frameSeconds: number[];
    private readonly frames: Pose[];
    private readonly scratch: Pose;

    constructor(private readonly clip: Clip) {
        this.frameSeconds = clip.frameSeconds();
        this.frames = this.frameSeconds.map((_, frame) => clip.sampleFrame(frame).slice());
        this.scratch = clip.pack.createPose();
    }

    bake(track: Track): BakedTrack {
        const { clip, scratch } = this;
        const { interpolation, seconds: own } = clip.keysOf(track);
        const isStepped = interpolation === "step";
        const valueIn = (pose: Pose): Float32Array => pose.slice(track.firstValue, track.firstValue + track.width);
        const sample: Sampler = (seconds) => valueIn(clip.sample(seconds, false, scratch));
        let keys = own
            ? keysAt(own, new Set(isStepped ? [] : repeatsIn(own)), clip.durationSeconds, sample)
            : this.frames.map((pose, frame) => ({ seconds: this.frameSeconds[frame], value: valueIn(pose) }));
        if (interpolation === "curved") keys = followCurve(keys, sample);
        keys = withEarlyJumps(keys, isStepped, own && isStepped ? stepLeadSeconds : roundingSeconds);
        return { track, isStepped, keys: withoutRepeats(keys) };
    }

    /** The rotation or translation of a top bone, which then has the corners and jumps of both motions. */
    bakeWithRootMotion(track: Track): BakedTrack {
        const { clip, scratch } = this;
        const first = track.target * valuesPerBone;
        const sample: Sampler = (seconds) => {
            const bone = clip.sample(seconds, false, scratch).subarray(first, first + valuesPerBone);
            moveTopBone(bone, clip.rootMotionAt(seconds));
            return scratch.slice(track.firstValue, track.firstValue + track.width);
        };
        const { interpolation, seconds: own } = clip.keysOf(track);
        const isStepped = interpolation === "step";
        const times =
            own?.map((seconds) =>
                isStepped ? seconds - stepLeadSeconds(seconds) + roundingSeconds(seconds) : seconds,
            ) ?? this.frameSeconds;
        const rootTimes = clip.rootKeySeconds();
        const cuts = new Set([...(isStepped ? times : repeatsIn(times)), ...repeatsIn(rootTimes)]);
        // Root keys are rounded, and one that is a hair before a cut would already show what follows it.
        const isBesideCut = (seconds: number): boolean =>
            !cuts.has(seconds) && [...cuts].some((cut) => Math.abs(cut - seconds) < 4 * roundingSeconds(cut));
        const corners = [...times, ...rootTimes].filter((seconds) => !isBesideCut(seconds));
        const keys = followCurve(keysAt(corners, cuts, clip.durationSeconds, sample), sample);
        return { track, isStepped: false, keys: withoutRepeats(withEarlyJumps(keys, false, roundingSeconds)) };
    }
}

/**
 * Each clip that is not additive gets every track that any of them needs, so that none is left as the clip before had
 * it. `standing` tells how the character stands, which need not be the pack's rest pose.
 */
export function bakeClips(
    pack: ClipPack,
    options: BakeOptions,
    standing: (track: Track) => readonly number[],
): BakedClip[] {
    const clips = options.clips?.map((name) => pack.clip(name)) ?? pack.clips;
    const whole = pack.clips.filter((clip) => !clip.isAdditive);
    const carriesRootMotion = ({ channel, target }: Track): boolean =>
        !options.inPlace && (channel === "rotation" || channel === "translation") && pack.bones[target].parent < 0;
    const rest = pack.blender.restPose(0);
    const needed = new Set(whole.flatMap((clip) => clip.drivenTracks()));
    const hasRootMotion = whole.some((clip) => clip.hasRootMotion);
    const isNeeded = (track: Track): boolean =>
        needed.has(track) ||
        (hasRootMotion && carriesRootMotion(track)) ||
        standing(track).some((value, place) => Math.abs(value - rest[track.firstValue + place]) > 1e-6);
    const shared = pack.tracks.filter(isNeeded);

    return clips.map((clip) => {
        const baker = new ClipBaker(clip);
        if (clip.isAdditive)
            return { clip, tracks: clip.drivenTracks().map((track) => withAddedScale(baker.bake(track))) };
        return {
            clip,
            tracks: shared.map((track) =>
                clip.hasRootMotion && carriesRootMotion(track) ? baker.bakeWithRootMotion(track) : baker.bake(track),
            ),
        };
    });
}

/** The runtime multiplies by an additive scale, where both engines add. That is the same on a base scale of one. */
function withAddedScale(baked: BakedTrack): BakedTrack {
    if (baked.track.channel !== "scale") return baked;
    return {
        ...baked,
        keys: baked.keys.map(({ seconds, value }) => ({ seconds, value: value.map((scale) => scale - 1) })),
    };
}
