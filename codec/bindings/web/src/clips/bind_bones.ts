import { PosepressError, listed } from "../common/error.js";
import type { ClipPack } from "./clip_pack.js";
import { type Pose, translationValue, valuesPerBone } from "./pose.js";

/** How an engine holds a character. */
export interface SceneGraph<Node> {
    childrenOf(node: Node): readonly Node[];
    /** Its name in the file, as far as the engine has kept it. */
    nameOf(node: Node): string;
    /** Whether the loader, or cloning, would make the node's name of this one. */
    isRewrittenName(node: Node, name: string): boolean;
    /** Whether the file may have given it no name. */
    isNameless(node: Node): boolean;
    isMesh(node: Node): boolean;
    /** Its ten values, as in a pose. */
    transformOf(node: Node): number[];
}

export interface BindOptions<Node> {
    /** Lets the character lack whole branches of the skeleton, and morph targets. `missing` then lists them. */
    allowMissing?: boolean;
    /** For nodes that you have renamed: gives the name that one had in its file. */
    nameOf?: (node: Node) => string;
}

export interface BoundBones<Node> {
    /** For each bone of the pack. */
    readonly nodes: readonly (Node | undefined)[];
    /** The node in whose space the skeleton stands. */
    readonly space: Node;
    readonly missing: readonly string[];
}

export function descendantsOf<Node>(graph: SceneGraph<Node>, root: Node): Node[] {
    const found = [...graph.childrenOf(root)];
    for (const node of found) found.push(...graph.childrenOf(node));
    return found;
}

/** `Hand` of `Hand_2`, which is what Posepress calls the second of that name. */
export function withoutNumber(name: string): string {
    return name.replace(/_\d+$/, "");
}

/** Far above the rounding of a transform's values. */
const sameRest = 1e-4;

/** Goes down the skeleton and the character together, since names alone may repeat or be missing. */
class BoneMatcher<Node> {
    readonly nodes: (Node | undefined)[] = [];
    readonly taken = new Set<Node>();
    private readonly boneNames: Set<string>;
    private readonly childBones = new Map<number, number[]>();
    private readonly branchScores: Map<Node, number>[];
    private readonly rest: Pose;

    constructor(
        private readonly pack: ClipPack,
        private readonly graph: SceneGraph<Node>,
    ) {
        this.boneNames = new Set(pack.bones.map((bone) => bone.name));
        this.branchScores = pack.bones.map(() => new Map<Node, number>());
        this.rest = pack.blender.restPose(0);
        for (const [bone, { parent }] of pack.bones.entries())
            this.childBones.set(parent, [...this.childrenOfBone(parent), bone]);
    }

    /** Bones must come in their order. */
    bindNext(candidates: readonly Node[]): void {
        const bone = this.nodes.length;
        const node = this.choose(
            bone,
            candidates.filter((each) => !this.taken.has(each) && this.fit(bone, each) > 0),
        );
        this.nodes.push(node);
        if (node) this.taken.add(node);
    }

    /** 2 for the very name, 1 for one that has been changed on either side, and 0 for another. */
    fit(bone: number, node: Node): number {
        const { graph } = this;
        const { name } = this.pack.bones[bone];
        const own = graph.nameOf(node);
        if (own === name) return 2;
        if (graph.isRewrittenName(node, name) || (isMadeUp(name) && graph.isNameless(node))) return 1;
        const first = withoutNumber(name);
        return this.boneNames.has(first) && (own === first || graph.isRewrittenName(node, first)) ? 1 : 0;
    }

    private childrenOfBone(bone: number): readonly number[] {
        return this.childBones.get(bone) ?? [];
    }

    private choose(bone: number, candidates: readonly Node[]): Node | undefined {
        if (candidates.length < 2) return candidates.at(0);
        const best = withHighest(candidates, (node) => this.branchScore(bone, node));
        const [nearest] = withHighest(
            best,
            (node) => -this.distanceFromRest(bone, node) - (this.graph.isMesh(node) ? sameRest : 0),
        );
        if (this.distanceFromRest(bone, nearest) < sameRest) return nearest;
        // The character has been posed. Children keep the file's order, unless a node that is no bone is among them.
        const { parent } = this.pack.bones[bone];
        const rivals = this.childrenOfBone(parent).filter((each) => each >= bone && this.fit(each, nearest) > 0);
        return parent >= 0 && rivals.length >= candidates.length ? candidates[0] : nearest;
    }

    private branchScore(bone: number, node: Node): number {
        let score = this.branchScores[bone].get(node);
        if (score !== undefined) return score;
        score = this.fit(bone, node);
        if (score > 0) {
            const children = this.graph.childrenOf(node);
            for (const child of this.childrenOfBone(bone))
                score += Math.max(0, ...children.map((each) => this.branchScore(child, each)));
        }
        this.branchScores[bone].set(node, score);
        return score;
    }

    private distanceFromRest(bone: number, node: Node): number {
        return Math.hypot(
            ...this.graph.transformOf(node).map((value, place) => value - this.rest[bone * valuesPerBone + place]),
        );
    }
}

function isMadeUp(boneName: string): boolean {
    return /^bone\d+(_\d+)?$/.test(boneName);
}

function withHighest<Item>(items: readonly Item[], scoreOf: (item: Item) => number): Item[] {
    const scores = items.map(scoreOf);
    const highest = Math.max(...scores);
    return items.filter((_, index) => scores[index] === highest);
}

export function wrongSkeleton(pack: ClipPack, cause: string): PosepressError {
    return new PosepressError("wrong-skeleton", `${pack.name} does not fit: ${cause}`);
}

/** Proportions may differ, but bones in another unit would crumple the skin. */
function checkUnit<Node>(pack: ClipPack, graph: SceneGraph<Node>, nodes: readonly (Node | undefined)[]): void {
    const rest = pack.blender.restPose(0);
    const lengthAt = (values: Float32Array | number[], first: number): number =>
        Math.hypot(...values.slice(first + translationValue, first + translationValue + 3));
    const ratios = nodes
        .flatMap((node, bone) =>
            node && pack.bones[bone].parent >= 0
                ? [[lengthAt(graph.transformOf(node), 0), lengthAt(rest, bone * valuesPerBone)]]
                : [],
        )
        .filter((lengths) => Math.min(...lengths) > sameRest)
        .map(([own, inPack]) => own / inPack)
        .sort((a, b) => a - b);
    // A few bones may just have been moved.
    const median = ratios.length < 8 ? 1 : ratios[ratios.length >> 1];
    if (median > 5 || median < 1 / 5)
        throw wrongSkeleton(
            pack,
            `the character's bones are ${Number(median.toPrecision(3))} times as long, so the two have different units`,
        );
}

export function bindBones<Node>(
    pack: ClipPack,
    graph: SceneGraph<Node>,
    root: Node,
    allowMissing: boolean,
): BoundBones<Node> {
    const all = descendantsOf(graph, root);
    const matcher = new BoneMatcher(pack, graph);
    const { nodes } = matcher;
    for (const { parent } of pack.bones) {
        const above = parent < 0 ? undefined : nodes[parent];
        matcher.bindNext(parent < 0 ? all : above ? graph.childrenOf(above) : []);
    }
    const parentOf = (node: Node): Node => all.find((each) => graph.childrenOf(each).includes(node)) ?? root;
    const unbound = [...pack.bones.keys()].filter((bone) => !nodes[bone]);
    const missing = unbound.map((bone) => pack.bones[bone].name);

    // Its motion would be taken in another bone's space, so this is never allowed.
    for (const bone of unbound) {
        const { name, parent } = pack.bones[bone];
        if (parent < 0 && matcher.fit(bone, root) === 2)
            throw wrongSkeleton(pack, `'${name}' is a bone. Give the node above it, which the loader made`);
        const stray = isMadeUp(name)
            ? undefined
            : all.find((node) => !matcher.taken.has(node) && matcher.fit(bone, node) > 0);
        if (stray) {
            const [inPack, inCharacter] = [pack.bones[parent].name, graph.nameOf(parentOf(stray))];
            const cause = nodes[parent] ? `but from '${inCharacter}' in the character` : "which the character lacks";
            throw wrongSkeleton(pack, `'${name}' hangs from '${inPack}' in the pack, ${cause}`);
        }
    }
    const top = nodes.find((node) => node);
    if (!top || (missing.length > 0 && !allowMissing))
        throw wrongSkeleton(
            pack,
            `the character lacks ${missing.length} of the ${pack.bones.length} bones: ${listed(missing)}`,
        );
    checkUnit(pack, graph, nodes);
    return { nodes, space: parentOf(top), missing };
}
