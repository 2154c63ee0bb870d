import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { MorphTarget } from "@babylonjs/core/Morph/morphTarget.js";
import type { Engine, MorphSlot } from "../clips/binding.js";

function childNodesOf(node: TransformNode): TransformNode[] {
    return node.getChildren().filter((child) => child instanceof TransformNode);
}

/** A mesh of several primitives is a node with a child for each. */
function meshesOf(node: TransformNode): AbstractMesh[] {
    if (node instanceof AbstractMesh) return [node];
    return node.getChildMeshes(true).filter((mesh) => /_primitive\d+$/.test(mesh.name));
}

/** A skinned mesh is loaded as two nodes of one name: an empty one in its place, and this, beside the skeleton. */
function isSkin(node: TransformNode): boolean {
    return meshesOf(node).some((mesh) => mesh.skeleton);
}

/** `instantiateModelsToScene` puts "Clone of " in front of a name, and `clone` the parent's name and a dot. */
function namesOf(node: TransformNode): string[] {
    const prefix = `${node.parent?.name ?? ""}.`;
    const names = node.name.startsWith(prefix) ? [node.name, node.name.slice(prefix.length)] : [node.name];
    return names.flatMap((name) => [name, name.replace(/^(Clone of )+/, "")]);
}

function slotsOf({ morphTargetManager: manager }: AbstractMesh): MorphSlot<MorphTarget>[] {
    if (!manager) return [];
    return Array.from({ length: manager.numTargets }, (_, index) => {
        const target = manager.getTarget(index);
        return { name: target.name === `morphTarget${index}` ? undefined : target.name, target };
    });
}

export function rotationOf(node: TransformNode): Quaternion {
    return (node.rotationQuaternion ??= Quaternion.FromEulerVector(node.rotation));
}

/** For one binding of the character below `root`. */
export function babylon(root: TransformNode): Engine<TransformNode, MorphTarget> {
    const freeSkins = new Set(root.getChildTransformNodes(false).filter(isSkin));
    const hasMorphs = (node: TransformNode): boolean => meshesOf(node).some((mesh) => mesh.morphTargetManager);
    return {
        childrenOf: (node) => childNodesOf(node).filter((child) => !isSkin(child)),
        nameOf: (node) => node.name,
        isRewrittenName: (node, name) => namesOf(node).includes(name),
        isNameless: (node) => namesOf(node).some((name) => /^node\d+$/.test(name)),
        isMesh: (node) => meshesOf(node).length > 0,
        transformOf: (node) => [
            ...(node.rotationQuaternion ?? Quaternion.FromEulerVector(node.rotation)).asArray(),
            ...node.position.asArray(),
            ...node.scaling.asArray(),
        ],
        weightOf: (target) => target.influence,

        morphSlotsOf(node) {
            if (hasMorphs(node)) return meshesOf(node).map(slotsOf);
            const names = namesOf(node);
            const skin = [...freeSkins].find(
                (each) => hasMorphs(each) && namesOf(each).some((name) => names.includes(name)),
            );
            if (!skin) return [];
            freeSkins.delete(skin);
            return meshesOf(skin).map(slotsOf);
        },
    };
}
