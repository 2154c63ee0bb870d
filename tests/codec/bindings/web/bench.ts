// Usage: node dist/bench.js [CHARACTER.glb...]. Exits with 1 if the mixer misses its target.
import { basename } from "node:path";
import { PackMixer } from "posepress/three";
import { AnimationMixer, type Object3D } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { loadInThree } from "./support/characters.js";
import { assertNear, compress, openClips, sample } from "./support/program.js";

const characterCount = 200;
const stepSeconds = 1 / 60;
const framesPerBatch = 30;
const batchCount = 41;
const targetRatio = 3;

interface Crowd {
    readonly roots: Object3D[];
    /** Starts a fade that lasts longer than a batch, so that each frame has two clips. */
    fade(character: number, from: number, to: number, seconds: number): void;
    update(): void;
}

function millisecondsPerFrame(work: () => void): number {
    const start = performance.now();
    for (let frame = 0; frame < framesPerBatch; ++frame) work();
    return (performance.now() - start) / framesPerBatch;
}

function positionsBelow(object: Object3D): number[] {
    return [...object.matrixWorld.elements.slice(12, 15), ...object.children.flatMap(positionsBelow)];
}

/** Never right on the end of a loop, where rounding decides between the last pose and the first. */
function startSecondsOf(character: number): number {
    return ((character + 1) * Math.SQRT2) / 100;
}

function median(values: number[]): number {
    return [...values].sort((a, b) => a - b)[values.length >> 1];
}

async function measure(path: string): Promise<number> {
    const { scene, animations } = await loadInThree(path);
    const pack = await openClips(compress(path));
    const clips = animations.filter((clip) => clip.duration > 0.5);
    const copies = (): Object3D[] => Array.from({ length: characterCount }, () => clone(scene));
    // Each character goes back and forth between two clips, and together they play all.
    const pairOf = (character: number): typeof clips => [0, 1].map((next) => clips[(character + next) % clips.length]);

    const crowdOf = <Mixer extends { update(seconds: number): unknown }>(
        create: (root: Object3D) => Mixer,
        fade: (
            mixer: Mixer,
            from: (typeof clips)[0],
            to: (typeof clips)[0],
            startSeconds: number,
            seconds: number,
        ) => void,
    ): Crowd => {
        const roots = copies();
        const mixers = roots.map(create);
        return {
            roots,
            fade: (character, from, to, seconds) =>
                fade(
                    mixers[character],
                    pairOf(character)[from],
                    pairOf(character)[to],
                    startSecondsOf(character),
                    seconds,
                ),
            update() {
                for (const mixer of mixers) mixer.update(stepSeconds);
            },
        };
    };
    const crowds = [
        crowdOf(
            (root) => new AnimationMixer(root),
            (mixer, from, to, startSeconds, seconds) => {
                const [before, after] = [from, to].map((clip) => mixer.clipAction(clip).reset().play());
                for (const action of [before, after]) action.time = startSeconds % action.getClip().duration;
                before.crossFadeTo(after, seconds, false);
            },
        ),
        crowdOf(
            (root) => new PackMixer(root, pack),
            (mixer, from, to, startSeconds, seconds) => {
                const before = mixer.play(from.name);
                const after = mixer.play(to.name, { fadeSeconds: seconds });
                before.time = after.time = startSeconds;
            },
        ),
    ];

    const ratios = [false, true].map((withMatrices) => {
        const times = crowds.map((): number[] => []);
        for (let batch = 0; batch < batchCount; ++batch) {
            for (const [index, crowd] of crowds.entries()) {
                for (const character of crowd.roots.keys())
                    crowd.fade(character, batch % 2, 1 - (batch % 2), (framesPerBatch + 1) * stepSeconds);
                times[index].push(
                    millisecondsPerFrame(() => {
                        crowd.update();
                        if (withMatrices) for (const root of crowd.roots) root.updateMatrixWorld();
                    }),
                );
            }
        }
        const ratio = median(times[0].map((time, batch) => time / times[1][batch]));
        const [theirs, ours] = times.map((each) => median(each).toFixed(2));
        const work = withMatrices ? "with world matrices" : "mixers alone";
        const what = `${basename(path)}, ${pack.bones.length} bones, ${work}`;
        console.log(`${what}: AnimationMixer ${theirs} ms, PackMixer ${ours} ms, ${ratio.toFixed(1)} times as fast`);
        return ratio;
    });
    // Both must have played the same. They mix rotations differently, so the fade is brought to its end first.
    for (const crowd of crowds) {
        crowd.update();
        for (const root of crowd.roots) root.updateMatrixWorld();
    }
    const [theirs, ours] = crowds.map(({ roots }) => roots.flatMap(positionsBelow));
    assertNear(ours, theirs, 0.001 * theirs.reduce((size, value) => Math.max(size, Math.abs(value))), "The crowds");
    return ratios[0];
}

console.log(
    `A frame of ${characterCount} characters that cross-fade. The target is ${targetRatio} times, for mixers alone.`,
);
for (const path of [sample("mannequin.glb"), ...process.argv.slice(2)])
    if ((await measure(path)) < targetRatio) process.exitCode = 1;
