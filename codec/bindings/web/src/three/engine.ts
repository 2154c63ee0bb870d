import { type Object3D, PropertyBinding } from "three";
import type { Engine, MorphSlot } from "../clips/binding.js";

export interface MorphMesh extends Object3D {
    morphTargetInfluences: number[];
    morphTargetDictionary?: Record<string, number>;
}

export interface MorphTarget {
    readonly mesh: MorphMesh;
    readonly index: number;
}

function hasMorphs(object: Object3D): object is MorphMesh {
    return "morphTargetInfluences" in object && object.morphTargetInfluences !== undefined;
}

/** GLTFLoader strips a name of dots and the like, and numbers repeats, but keeps the file's own here. */
function nameInFile(object: Object3D): string | undefined {
    const { name } = object.userData as { name?: unknown };
    return typeof name === "string" ? name : undefined;
}

function slotsOf(mesh: MorphMesh): MorphSlot<MorphTarget>[] {
    const names = new Map(Object.entries(mesh.morphTargetDictionary ?? {}).map(([name, index]) => [index, name]));
    return mesh.morphTargetInfluences.map((_, index) => ({ name: names.get(index), target: { mesh, index } }));
}

export const three: Engine<Object3D, MorphTarget> = {
    childrenOf: (object) => object.children,
    nameOf: (object) => nameInFile(object) ?? object.name,
    isRewrittenName: (object, name) => object.name === PropertyBinding.sanitizeNodeName(name),
    // A nameless node with a mesh is called after the mesh.
    isNameless: (object) => nameInFile(object) === undefined && (object.name === "" || object.type !== "Bone"),
    isMesh: (object) => "isMesh" in object,
    transformOf: (object) => [...object.quaternion.toArray(), ...object.position.toArray(), ...object.scale.toArray()],
    weightOf: ({ mesh, index }) => mesh.morphTargetInfluences[index],

    morphSlotsOf(object, bones) {
        // A mesh of several primitives is a group, and that of a joint hangs below the Bone.
        const meshesOf = (part: Object3D): MorphMesh[] =>
            hasMorphs(part)
                ? [part]
                : part.children
                      .filter((child) => !bones.has(child) && nameInFile(child) === undefined)
                      .flatMap(meshesOf);
        return meshesOf(object).map(slotsOf);
    },
};
