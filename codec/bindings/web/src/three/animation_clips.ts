import {
    AdditiveAnimationBlendMode,
    AnimationClip,
    InterpolateDiscrete,
    InterpolateLinear,
    type KeyframeTrack,
    NumberKeyframeTrack,
    type Object3D,
    PropertyBinding,
    QuaternionKeyframeTrack,
    VectorKeyframeTrack,
} from "three";
import { type BakeOptions, type BakedTrack, bakeClips } from "../clips/bake.js";
import type { BindOptions } from "../clips/bind_bones.js";
import { bind, valuesOnTrack } from "../clips/binding.js";
import type { ClipPack } from "../clips/clip_pack.js";
import { three } from "./engine.js";

const properties = { rotation: "quaternion", translation: "position", scale: "scale" } as const;
const trackTypes = {
    rotation: QuaternionKeyframeTrack,
    translation: VectorKeyframeTrack,
    scale: VectorKeyframeTrack,
    weight: NumberKeyframeTrack,
} as const;

/** A name also serves the character's clones, so the UUID is only for an object that its name would not find. */
function pathOf(root: Object3D, object: Object3D): string {
    const { name } = object;
    const isFound = name === PropertyBinding.sanitizeNodeName(name) && PropertyBinding.findNode(root, name) === object;
    return isFound ? name : object.uuid;
}

/** Turns a pack into clips for an `AnimationMixer` on the same root. Each has its events in `userData.events`. */
export function toAnimationClips(
    root: Object3D,
    pack: ClipPack,
    options: BakeOptions & BindOptions<Object3D> = {},
): AnimationClip[] {
    const binding = bind(pack, three, root, options);
    const paths = pack.tracks.map(({ channel, target }) => {
        if (channel === "weight")
            return binding.morphs[target].map(
                ({ mesh, index }) => `${pathOf(root, mesh)}.morphTargetInfluences[${index}]`,
            );
        const node = binding.nodes[target];
        return node ? [`${pathOf(root, node)}.${properties[channel]}`] : [];
    });
    const convert = ({ track, keys, isStepped }: BakedTrack): KeyframeTrack[] =>
        paths[track.number].map((path) => {
            const times = keys.map((key) => key.seconds);
            const values = keys.flatMap((key) => [...key.value]);
            return new trackTypes[track.channel](
                path,
                times,
                values,
                isStepped ? InterpolateDiscrete : InterpolateLinear,
            );
        });

    return bakeClips(pack, options, (track) => valuesOnTrack(three, binding, track)).map(({ clip, tracks }) => {
        const result = new AnimationClip(clip.name, clip.durationSeconds, tracks.flatMap(convert));
        if (clip.isAdditive) result.blendMode = AdditiveAnimationBlendMode;
        result.userData = { events: clip.events.map((event) => ({ ...event })) };
        return result;
    });
}
