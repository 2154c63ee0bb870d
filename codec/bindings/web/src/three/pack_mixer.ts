import { EventDispatcher, type EventListener, type Object3D, Vector3 } from "three";
import type { Action } from "../clips/action.js";
import type { BindOptions } from "../clips/bind_bones.js";
import { bind } from "../clips/binding.js";
import type { ClipPack } from "../clips/clip_pack.js";
import { Mixer, type PassedEvent, type Targets } from "../clips/mixer.js";
import { type Pose, scaleValue, translationValue, valuesPerBone } from "../clips/pose.js";
import type { RootMotion } from "../clips/root_motion.js";
import { type MorphTarget, three } from "./engine.js";
import { type QuaternionFields, withLazyRotation } from "./lazy_rotation.js";

export interface PackMixerEventMap {
    /** A clip's event has been passed. */
    event: PassedEvent;
    /** An action that does not loop has come to its end. */
    finished: { readonly action: Action };
}

type Listener<Type extends keyof PackMixerEventMap> = EventListener<
    PackMixerEventMap[Type],
    Type,
    EventDispatcher<PackMixerEventMap>
>;

const move = new Vector3();

function writeVectors(
    vectors: readonly (Vector3 | undefined)[],
    bones: readonly number[],
    pose: Pose,
    offset: number,
): void {
    for (const bone of bones) {
        const first = bone * valuesPerBone + offset;
        vectors[bone]?.set(pose[first], pose[first + 1], pose[first + 2]);
    }
}

/** Takes the place of an `AnimationMixer`. Call `update` each frame. It holds nothing that must be disposed of. */
export class PackMixer extends Mixer {
    /** The object of each bone of the pack. */
    readonly bones: readonly (Object3D | undefined)[];
    /** The bones and morph targets that the character lacks, with `allowMissing`. */
    readonly missing: readonly string[];
    private readonly space: Object3D;
    private readonly rotations: readonly (QuaternionFields | undefined)[];
    private readonly positions: readonly (Vector3 | undefined)[];
    private readonly scales: readonly (Vector3 | undefined)[];
    private readonly morphs: readonly (readonly MorphTarget[])[];
    private readonly dispatcher = new EventDispatcher<PackMixerEventMap>();

    /** `root` is `gltf.scene`, a clone of it, or an object above it. */
    constructor(
        readonly root: Object3D,
        pack: ClipPack,
        options: BindOptions<Object3D> = {},
    ) {
        super(pack);
        const { nodes, space, morphs, missing } = bind(pack, three, root, options);
        this.bones = nodes;
        this.missing = missing;
        this.space = space;
        this.morphs = morphs;
        this.rotations = nodes.map((node) => node && withLazyRotation(node));
        this.positions = nodes.map((node) => node?.position);
        this.scales = nodes.map((node) => node?.scale);
    }

    addEventListener<Type extends keyof PackMixerEventMap>(type: Type, listener: Listener<Type>): void {
        this.dispatcher.addEventListener(type, listener);
    }

    removeEventListener<Type extends keyof PackMixerEventMap>(type: Type, listener: Listener<Type>): void {
        this.dispatcher.removeEventListener(type, listener);
    }

    protected writePose(pose: Pose, targets: Targets): void {
        for (const bone of targets.rotation) {
            const rotation = this.rotations[bone];
            if (!rotation) continue;
            const first = bone * valuesPerBone;
            rotation._x = pose[first];
            rotation._y = pose[first + 1];
            rotation._z = pose[first + 2];
            rotation._w = pose[first + 3];
        }
        writeVectors(this.positions, targets.translation, pose, translationValue);
        writeVectors(this.scales, targets.scale, pose, scaleValue);
        const firstWeight = this.bones.length * valuesPerBone;
        for (const morph of targets.weight)
            for (const { mesh, index } of this.morphs[morph])
                mesh.morphTargetInfluences[index] = pose[firstWeight + morph];
    }

    protected moveCharacter({ x, y, z, yawRadians }: Readonly<RootMotion>): void {
        const { position, quaternion, scale } = this.space;
        position.add(move.set(x, y, z).multiply(scale).applyQuaternion(quaternion));
        // A mirror reverses turns.
        if (yawRadians !== 0)
            this.space.rotateY(scale.x * scale.z < 0 ? -yawRadians : yawRadians).quaternion.normalize();
    }

    protected notifyEvent(event: PassedEvent): void {
        this.dispatcher.dispatchEvent({ type: "event", ...event });
    }

    protected notifyFinished(action: Action): void {
        this.dispatcher.dispatchEvent({ type: "finished", action });
    }
}
