/**
 * Ten numbers for each bone, relative to its parent: rotation x y z w, translation x y z in metres, and scale x y z.
 * Then comes a weight for each morph target.
 */
export type Pose = Float32Array;

export const valuesPerBone = 10;
export const translationValue = 4;
export const scaleValue = 7;

export type Channel = "rotation" | "translation" | "scale" | "weight";

/** One channel of a bone or a morph target. */
export interface Track {
    /** As the runtime counts them. */
    readonly number: number;
    readonly channel: Channel;
    /** A bone, or for a weight a morph target. */
    readonly target: number;
    readonly firstValue: number;
    readonly width: number;
}

export function listTracks(boneCount: number, morphCount: number): Track[] {
    const tracks: Track[] = [];
    const add = (channel: Channel, target: number, firstValue: number, width: number): void => {
        tracks.push({ number: tracks.length, channel, target, firstValue, width });
    };
    for (let bone = 0; bone < boneCount; ++bone) {
        add("rotation", bone, bone * valuesPerBone, 4);
        add("translation", bone, bone * valuesPerBone + translationValue, 3);
        add("scale", bone, bone * valuesPerBone + scaleValue, 3);
    }
    for (let morph = 0; morph < morphCount; ++morph) add("weight", morph, boneCount * valuesPerBone + morph, 1);
    return tracks;
}

export function isSameOn(track: Track, a: Pose, b: Pose): boolean {
    for (let value = track.firstValue; value < track.firstValue + track.width; ++value)
        if (a[value] !== b[value]) return false;
    return true;
}
