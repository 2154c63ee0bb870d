import "@babylonjs/core/Animations/animatable.js";
import { Animation } from "@babylonjs/core/Animations/animation.js";
import { AnimationEvent } from "@babylonjs/core/Animations/animationEvent.js";
import { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { AnimationKeyInterpolation } from "@babylonjs/core/Animations/animationKey.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { type BakeOptions, type BakedTrack, bakeClips } from "../clips/bake.js";
import type { BindOptions } from "../clips/bind_bones.js";
import { bind, valuesOnTrack } from "../clips/binding.js";
import type { Clip, ClipEvent } from "../clips/clip.js";
import type { ClipPack } from "../clips/clip_pack.js";
import { babylon, rotationOf } from "./engine.js";

export interface AnimationGroupOptions extends BakeOptions, BindOptions<TransformNode> {
    /** Called as a group passes one of its clip's events. */
    onEvent?: (event: ClipEvent, group: AnimationGroup) => void;
}

/** As in the glTF loader's groups. Keys lie between frames where they must. */
const framesPerSecond = 60;

const toVector = (value: Float32Array): Vector3 => Vector3.FromArray(value);
const channels = {
    rotation: {
        property: "rotationQuaternion",
        type: Animation.ANIMATIONTYPE_QUATERNION,
        convert: (value: Float32Array) => Quaternion.FromArray(value),
    },
    translation: { property: "position", type: Animation.ANIMATIONTYPE_VECTOR3, convert: toVector },
    scale: { property: "scaling", type: Animation.ANIMATIONTYPE_VECTOR3, convert: toVector },
    weight: { property: "influence", type: Animation.ANIMATIONTYPE_FLOAT, convert: (value: Float32Array) => value[0] },
} as const;

function toAnimation(clip: Clip, { track, keys, isStepped }: BakedTrack): Animation {
    const { property, type, convert } = channels[track.channel];
    const animation = new Animation(`${clip.name}_channel${track.number}`, property, framesPerSecond, type);
    const interpolation = isStepped ? AnimationKeyInterpolation.STEP : AnimationKeyInterpolation.NONE;
    // Each animation of a group loops by its own last key.
    const last = keys[keys.length - 1];
    const whole = last.seconds < clip.durationSeconds ? [...keys, { ...last, seconds: clip.durationSeconds }] : keys;
    animation.setKeys(
        whole.map(({ seconds, value }) => ({ frame: seconds * framesPerSecond, value: convert(value), interpolation })),
    );
    return animation;
}

/** Turns a pack into groups in the root's scene. None is started. */
export function toAnimationGroups(
    root: TransformNode,
    pack: ClipPack,
    options: AnimationGroupOptions = {},
): AnimationGroup[] {
    const engine = babylon(root);
    const binding = bind(pack, engine, root, options);
    for (const node of binding.nodes) if (node) rotationOf(node);

    return bakeClips(pack, options, (track) => valuesOnTrack(engine, binding, track)).map(({ clip, tracks }) => {
        const group = new AnimationGroup(clip.name, root.getScene());
        for (const baked of tracks) {
            const { channel, target } = baked.track;
            for (const each of channel === "weight" ? binding.morphs[target] : [binding.nodes[target]])
                if (each) group.addTargetedAnimation(toAnimation(clip, baked), each);
        }
        group.isAdditive = clip.isAdditive;
        // Babylon.js only adds a group that has a weight.
        if (clip.isAdditive) group.weight = 1;
        const { onEvent } = options;
        if (onEvent)
            for (const event of clip.events)
                group.targetedAnimations
                    .at(0)
                    ?.animation.addEvent(
                        new AnimationEvent(event.seconds * framesPerSecond, () => onEvent(event, group)),
                    );
        return group;
    });
}
