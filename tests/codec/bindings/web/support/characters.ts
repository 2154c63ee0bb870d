import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/core/Materials/standardMaterial.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import { GLTFLoaderAnimationStartMode } from "@babylonjs/loaders/glTF/glTFFileLoader.js";
import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import assert from "node:assert/strict";
import type { BakeOptions, ClipPack, Mixer } from "posepress";
import * as forBabylon from "posepress/babylon";
import * as forThree from "posepress/three";
import { type AnimationClip, AnimationMixer, LoopOnce, Matrix4, Mesh, type Object3D } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { readBareGlb } from "./glb.js";
import type { RuntimePose } from "./program.js";

/** Shows a clip at a time, by the engine's own animation system. */
export type Seek = (clip: string, seconds: number) => void;

/** A character in either engine. Positions are right-handed, and follow each other as x, y and z. */
export interface Character {
    mix(pack: ClipPack, options?: { allowMissing: boolean }): Mixer & { missing: readonly string[] };
    bake(pack: ClipPack, options?: BakeOptions): Seek;
    /** With the animations of its own file. */
    readonly seekOwn: Seek;
    /** Those of the last pack that it was given, in the world. */
    jointPositions(): number[];
    /** Of all nodes and meshes in a fixed order, whatever they have been bound to. */
    nodePositions(): number[];
    morphWeights(): number[];
}

export function loadInThree(path: string): Promise<GLTF> {
    return new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).parseAsync(readBareGlb(path).buffer, "");
}

function threeCharacter(root: Object3D, own: AnimationClip[]): Character {
    let bones: readonly (Object3D | undefined)[] = [];
    const objects: Object3D[] = [];
    root.traverse((object) => objects.push(object));
    const positionsOf = (list: readonly (Object3D | undefined)[]): number[] => {
        root.updateMatrixWorld();
        return list.flatMap((object) => object?.matrixWorld.elements.slice(12, 15) ?? []);
    };
    const seekIn = (clips: AnimationClip[]): Seek => {
        const mixer = new AnimationMixer(root);
        return (name, seconds) => {
            mixer.stopAllAction();
            for (const clip of clips.filter((each) => each.name === name))
                Object.assign(mixer.clipAction(clip).setLoop(LoopOnce, 1).play(), {
                    clampWhenFinished: true,
                    time: seconds,
                });
            mixer.update(0);
        };
    };
    return {
        mix(pack, options) {
            const mixer = new forThree.PackMixer(root, pack, options);
            bones = mixer.bones;
            return mixer;
        },
        bake(pack, options) {
            this.mix(pack);
            return seekIn(forThree.toAnimationClips(root, pack, options));
        },
        seekOwn: seekIn(own),
        jointPositions: () => positionsOf(bones),
        nodePositions: () => positionsOf(objects),
        morphWeights: () =>
            objects.flatMap((object) => (object instanceof Mesh ? (object.morphTargetInfluences ?? []) : [])),
    };
}

Logger.LogLevels = Logger.ErrorLogLevel;

/** In a left-handed scene of its own, in which each frame takes 16 ms. */
export async function loadInBabylon(
    path: string,
): Promise<{ scene: Scene; root: TransformNode; container: AssetContainer }> {
    const scene = new Scene(new NullEngine());
    scene.useConstantAnimationDeltaTime = true;
    scene.activeCamera = new FreeCamera("camera", Vector3.Zero(), scene);
    const container = await LoadAssetContainerAsync(readBareGlb(path), scene, {
        pluginExtension: ".glb",
        pluginOptions: { gltf: { skipMaterials: true, animationStartMode: GLTFLoaderAnimationStartMode.NONE } },
    });
    container.addAllToScene();
    return { scene, root: container.meshes[0], container };
}

export function instantiate(container: AssetContainer, rename?: (name: string) => string): TransformNode {
    const [root] = container.instantiateModelsToScene(rename).rootNodes;
    assert.ok(root instanceof TransformNode);
    return root;
}

function babylonCharacter(root: TransformNode, own: AnimationGroup[]): Character {
    let bones: readonly (TransformNode | undefined)[] = [];
    const positionsOf = (list: readonly (TransformNode | undefined)[]): number[] => {
        // Without forcing, so that a node which has not been marked as changed shows.
        root.getScene().incrementRenderId();
        for (const node of [root, ...root.getChildTransformNodes()]) node.computeWorldMatrix();
        return list.flatMap(
            (node) => node?.getWorldMatrix().getTranslation().multiplyByFloats(-1, 1, 1).asArray() ?? [],
        );
    };
    // A clone has its nodes in another order.
    const nodes = root
        .getChildTransformNodes()
        .map((node) => ({
            node,
            place: positionsOf([node])
                .map((value) => (value + 9).toFixed(3))
                .join(),
        }))
        .sort((a, b) => a.place.localeCompare(b.place))
        .map(({ node }) => node);
    const seekIn =
        (groups: AnimationGroup[]): Seek =>
        (name, seconds) => {
            for (const group of groups.filter((each) => each.name === name))
                group
                    .start()
                    .goToFrame(seconds * 60)
                    .stop();
        };
    return {
        mix(pack, options) {
            const mixer = new forBabylon.PackMixer(root, pack, options);
            bones = mixer.bones;
            return mixer;
        },
        bake(pack, options) {
            this.mix(pack);
            return seekIn(forBabylon.toAnimationGroups(root, pack, options));
        },
        seekOwn: seekIn(own),
        jointPositions: () => positionsOf(bones),
        nodePositions: () => positionsOf(nodes),
        morphWeights: () =>
            nodes
                .filter((node) => node instanceof AbstractMesh)
                .flatMap(({ morphTargetManager: manager }) =>
                    manager
                        ? Array.from({ length: manager.numTargets }, (_, index) => manager.getTarget(index).influence)
                        : [],
                ),
    };
}

export const engines: {
    name: string;
    load(path: string): Promise<Character>;
    loadClone(path: string): Promise<Character>;
}[] = [
    {
        name: "three.js",
        load: (path) => loadInThree(path).then(({ scene, animations }) => threeCharacter(scene, animations)),
        loadClone: (path) => loadInThree(path).then(({ scene }) => threeCharacter(clone(scene), [])),
    },
    {
        name: "Babylon.js",
        load: (path) =>
            loadInBabylon(path).then(({ root, container }) => babylonCharacter(root, container.animationGroups)),
        loadClone: (path) => loadInBabylon(path).then(({ container }) => babylonCharacter(instantiate(container), [])),
    },
];

/** With root motion, if there is any. */
export function jointPositionsOf(pack: ClipPack, pose: RuntimePose): number[] {
    const root = pose.root_motion ? new Matrix4().fromArray(pose.root_motion) : new Matrix4();
    return pack.bones.flatMap(({ name }) =>
        new Matrix4().fromArray(pose.bones[name].world).premultiply(root).elements.slice(12, 15),
    );
}

export function showAt(mixer: Mixer, clip: string, seconds: number): void {
    mixer.play(clip, { loop: false }).time = seconds;
    mixer.update(0);
}
