import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { MorphTarget } from "@babylonjs/core/Morph/morphTarget.js";
import type { Action } from "../clips/action.js";
import type { BindOptions } from "../clips/bind_bones.js";
import { bind } from "../clips/binding.js";
import type { ClipPack } from "../clips/clip_pack.js";
import { Mixer, type PassedEvent, type Targets } from "../clips/mixer.js";
import { type Pose, scaleValue, translationValue, valuesPerBone } from "../clips/pose.js";
import type { RootMotion } from "../clips/root_motion.js";
import { babylon, rotationOf } from "./engine.js";

const move = new Vector3();
const turn = new Quaternion();

/** Plays a pack on a character. It advances with its scene, and is disposed of with its root. */
export class PackMixer extends Mixer {
    /** A clip's event has been passed. */
    readonly onEventObservable = new Observable<PassedEvent>();
    /** An action that does not loop has come to its end. */
    readonly onFinishedObservable = new Observable<Action>();
    /** Turn it off to call `update` yourself. */
    autoUpdate = true;
    /** The node of each bone of the pack. A skeleton's bones are linked to these. */
    readonly bones: readonly (TransformNode | undefined)[];
    /** The bones and morph targets that the character lacks, with `allowMissing`. */
    readonly missing: readonly string[];
    private readonly space: TransformNode;
    private readonly morphs: readonly (readonly MorphTarget[])[];
    private readonly observers: readonly { remove(): void }[];

    /** `root` is the loader's `__root__`, a clone of it, or a node above it. */
    constructor(
        readonly root: TransformNode,
        pack: ClipPack,
        options: BindOptions<TransformNode> = {},
    ) {
        super(pack);
        const { nodes, space, morphs, missing } = bind(pack, babylon(root), root, options);
        this.bones = nodes;
        this.missing = missing;
        this.space = space;
        this.morphs = morphs;
        const scene = root.getScene();
        const advance = (): void => {
            // The ratio counts sixtieths of a second. Unlike the engine's time, it follows a fixed time step.
            if (this.autoUpdate && scene.animationsEnabled)
                this.update((scene.getAnimationRatio() / 60) * scene.animationTimeScale);
        };
        this.observers = [
            // It goes first, so that other observers can change the pose.
            scene.onAfterAnimationsObservable.add(advance, undefined, true),
            root.onDisposeObservable.add(() => this.dispose()),
        ];
    }

    /** Leaves the character as it stands. The pack stays loaded. */
    dispose(): void {
        this.stop();
        for (const observer of this.observers) observer.remove();
        this.onEventObservable.clear();
        this.onFinishedObservable.clear();
    }

    protected writePose(pose: Pose, targets: Targets): void {
        const { bones } = this;
        for (const bone of targets.rotation) {
            const node = bones[bone];
            const first = bone * valuesPerBone;
            if (node) rotationOf(node).set(pose[first], pose[first + 1], pose[first + 2], pose[first + 3]);
        }
        for (const bone of targets.translation)
            bones[bone]?.position.fromArray(pose, bone * valuesPerBone + translationValue);
        for (const bone of targets.scale) bones[bone]?.scaling.fromArray(pose, bone * valuesPerBone + scaleValue);
        const firstWeight = bones.length * valuesPerBone;
        for (const morph of targets.weight)
            for (const target of this.morphs[morph]) target.influence = pose[firstWeight + morph];
    }

    protected moveCharacter({ x, y, z, yawRadians }: Readonly<RootMotion>): void {
        const { position, scaling } = this.space;
        const rotation = rotationOf(this.space);
        position.addInPlace(move.set(x, y, z).multiplyInPlace(scaling).applyRotationQuaternionInPlace(rotation));
        // A mirror reverses turns, and in a left-handed scene the loader's root is one.
        const half = (scaling.x * scaling.z < 0 ? -yawRadians : yawRadians) / 2;
        rotation.multiplyInPlace(turn.set(0, Math.sin(half), 0, Math.cos(half))).normalize();
    }

    protected notifyEvent(event: PassedEvent): void {
        this.onEventObservable.notifyObservers(event);
    }

    protected notifyFinished(action: Action): void {
        this.onFinishedObservable.notifyObservers(action);
    }
}
