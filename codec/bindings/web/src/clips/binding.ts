import { listed } from "../common/error.js";
import {
    type BindOptions,
    type BoundBones,
    type SceneGraph,
    bindBones,
    withoutNumber,
    wrongSkeleton,
} from "./bind_bones.js";
import type { ClipPack } from "./clip_pack.js";
import { type Track, valuesPerBone } from "./pose.js";

/** One morph target of one of the engine's meshes. */
export interface MorphSlot<Target> {
    /** Undefined if the engine has found none in the file. */
    readonly name: string | undefined;
    readonly target: Target;
}

export interface Engine<Node, Target> extends SceneGraph<Node> {
    /** The targets of each mesh that a bone's node has become. It is asked once for each, in their order. */
    morphSlotsOf(node: Node, bones: ReadonlySet<Node | undefined>): MorphSlot<Target>[][];
    weightOf(target: Target): number;
}

export interface Binding<Node, Target> extends BoundBones<Node> {
    /** For each morph target of the pack, one on each primitive of its mesh. */
    readonly morphs: readonly (readonly Target[])[];
}

/** The slot of each of one mesh's morph targets. */
function matchMorphs<Target>(
    names: readonly string[],
    boneName: string,
    slots: readonly MorphSlot<Target>[],
): (MorphSlot<Target> | undefined)[] {
    const isNamed = (name: string, { name: own }: MorphSlot<Target>): boolean =>
        own !== undefined && [name, withoutNumber(name)].some((each) => each === own || each === `${boneName}.${own}`);
    // Posepress finds names in more places than the loaders do.
    const isNameless = ({ name }: MorphSlot<Target>): boolean => name === undefined || /^\d*$/.test(name);
    const rules: ((morph: number, slot: number) => boolean)[] = [
        (morph, slot) => morph === slot && isNamed(names[morph], slots[slot]),
        (morph, slot) => names[morph] === slots[slot].name,
        (morph, slot) => isNamed(names[morph], slots[slot]),
        (morph, slot) => morph === slot && isNameless(slots[slot]),
    ];
    const found = names.map((): MorphSlot<Target> | undefined => undefined);
    for (const rule of rules)
        for (const morph of names.keys())
            found[morph] ??= slots.find((each, slot) => rule(morph, slot) && !found.includes(each));
    return found;
}

/** Finds the pack's bones and morph targets below a node, or throws. */
export function bind<Node, Target>(
    pack: ClipPack,
    engine: Engine<Node, Target>,
    root: Node,
    { allowMissing = false, nameOf }: BindOptions<Node>,
): Binding<Node, Target> {
    const bones = bindBones(pack, nameOf ? { ...engine, nameOf } : engine, root, allowMissing);
    const boneNodes = new Set(bones.nodes);
    const morphs = pack.morphs.map((): Target[] => []);
    for (const bone of new Set(pack.morphs.map((morph) => morph.bone))) {
        const node = bones.nodes[bone];
        const carried = [...pack.morphs.keys()].filter((morph) => pack.morphs[morph].bone === bone);
        const names = carried.map((morph) => pack.morphs[morph].name);
        for (const slots of node ? engine.morphSlotsOf(node, boneNodes) : [])
            for (const [place, slot] of matchMorphs(names, pack.bones[bone].name, slots).entries())
                if (slot) morphs[carried[place]].push(slot.target);
    }
    const missing = pack.morphs.filter((_, morph) => morphs[morph].length === 0).map((morph) => morph.name);
    if (missing.length > 0 && !allowMissing)
        throw wrongSkeleton(
            pack,
            `the character lacks ${missing.length} of the ${pack.morphs.length} morph targets: ${listed(missing)}`,
        );
    return { ...bones, morphs, missing: [...bones.missing, ...missing] };
}

/** The values that a character has now on a track, or none if the character lacks the track. */
export function valuesOnTrack<Node, Target>(
    engine: Engine<Node, Target>,
    binding: Binding<Node, Target>,
    track: Track,
): number[] {
    if (track.channel === "weight")
        return binding.morphs[track.target].slice(0, 1).map((target) => engine.weightOf(target));
    const node = binding.nodes[track.target];
    const first = track.firstValue % valuesPerBone;
    return node ? engine.transformOf(node).slice(first, first + track.width) : [];
}
